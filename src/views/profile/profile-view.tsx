import {
  useCallback,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { selectionParams } from '@/data/page-params';
import { readParams } from '@/data/url-state';
import type { LanguageId } from '@/languages/registry';
import type { JsonMap } from '@/lib/json';
import { linksOf, type SqlLink } from '@/profile/clauses/links';
import type { Evidence, Finding, Profile, ProfileSource } from '@/profile/model';
import { rewritesOf, type OfferedRewrite } from '@/profile/rewrites';
import { keepInView } from '@/ui/focus';
import { Pane } from '@/ui/layout';
import { lazyComponent } from '@/ui/lazy';
import { bringIntoView } from './evidence';
import { Findings, type Doubt } from './findings';
import { useGraphAhead } from './operators/operators';
import styles from './profile-view.module.css';
import { Section } from './section';
import { profileSections, type SectionId } from './sections';
import { selectEvidence, selectOperator, selectPart } from './selection';
import { SqlDock } from './sql/sql-dock';
import { SqlLinks } from './sql/use-links';

const RewriteDialog = lazyComponent(async () => (await import('./sql/rewrite-dialog')).RewriteDialog);

/** A profile with no more secondaries and operators than this is drawn whole, so that the browser's Find sees it all. */
const SMALL_PROFILE = 100;

/** For a profile that no run's engine names a language for. */
const USUAL_LANGUAGES: Record<ProfileSource, LanguageId> = {
  chyt: 'clickhouse',
  clickhouse: 'clickhouse',
  yql: 'yql',
  spyt: 'spark',
  ql: 'ytql',
  snowflake: 'snowflake',
  snuba: 'snql',
};

interface ProfileViewProps {
  profile: Profile;
  /** Buttons for the toolbar. */
  actions?: ReactNode;
  /** Banners above the findings. */
  notices?: ReactNode;
  doubt?: Doubt;
  /** Shown where the operators go: a way to get a plan. */
  planOffer?: ReactNode;
  /** What the profile was made from. */
  rawRows?: JsonMap[];
  /** For highlighting the query's text. */
  language?: LanguageId;
  /** Opens a rewrite in the editor. */
  onRewrite?(rewrite: OfferedRewrite): void;
}

interface Destination {
  section: SectionId | 'findings';
  evidence?: Evidence;
  /** Goes on from the section's top to what is quoted or selected in it. */
  toDetails?: boolean;
}

const SECTION_OF = { finding: 'findings', scan: 'reading', operator: 'operators' } as const;

function linkedDestination(): Destination | undefined {
  const { operator, secondary, plan, scan } = readParams(selectionParams);
  if (scan) return { section: 'reading', toDetails: true };
  if (secondary && !operator) return { section: 'timeline', toDetails: true };
  return operator || plan ? { section: 'operators', toDetails: true } : undefined;
}

/** Fills its parent and scrolls. Give it a `key`, so that one profile's zoom and folds are not kept for another. */
export function ProfileView({
  profile,
  actions,
  notices,
  doubt,
  planOffer,
  rawRows,
  language = USUAL_LANGUAGES[profile.source],
  onRewrite,
}: ProfileViewProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [destination, setDestination] = useState(linkedDestination);
  const [current, setCurrent] = useState<string>();
  const painted = useDeferredValue(true, false);
  useGraphAhead(profile);
  const small = profile.secondaries.length + profile.operators.length <= SMALL_PROFILE;

  const showEvidence = useCallback((finding: Finding, position: number) => {
    const { evidence } = finding;
    selectEvidence(finding, position);
    setDestination({ section: evidence.section, evidence, toDetails: true });
  }, []);
  const onShowOperator = useCallback((id: string) => {
    selectOperator(id);
    setDestination({ section: 'operators', toDetails: true });
  }, []);
  const onGo = useCallback(({ part, id }: SqlLink) => {
    selectPart(part, id);
    setDestination({ section: SECTION_OF[part], toDetails: true });
  }, []);
  const links = useMemo(() => linksOf(profile), [profile]);
  const rewrites = useMemo(() => rewritesOf(profile), [profile]);
  const [tried, onTry] = useState<OfferedRewrite>();
  const counterPath = destination?.evidence?.counterPath;
  const sections = useMemo(
    () =>
      profileSections({
        profile,
        rawRows,
        language,
        planOffer,
        counterPath,
        rewrites,
        onShowOperator,
        onGo,
        onTry,
      }),
    [profile, rawRows, language, planOffer, counterPath, rewrites, onShowOperator, onGo],
  );

  useEffect(() => {
    const target = scroller.current?.querySelector<HTMLElement>(`[data-section="${destination?.section}"]`);
    if (!target) return undefined;
    target.focus({ preventScroll: true });
    if (destination?.toDetails) return bringIntoView(scroller.current!, target);
    scroller.current!.scrollTo({ top: target.offsetTop });
    return undefined;
  }, [destination]);

  const trackSection = ({ scrollTop, scrollHeight, clientHeight, children }: HTMLElement): void => {
    const atEnd = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1;
    const elements = [...children].filter((child) => child instanceof HTMLElement);
    // The last sections cannot reach the top, so at the end the one that was asked for counts.
    const asked = elements.find(
      ({ dataset, offsetTop }) => dataset.section === destination?.section && offsetTop >= scrollTop,
    );
    const passed = elements.findLast(({ offsetTop }) => atEnd || offsetTop <= scrollTop + 48);
    setCurrent(((atEnd && asked) || passed)?.dataset.section);
  };

  return (
    <Pane className={styles.view}>
      <div className={styles.toolbar}>
        <nav aria-label="Sections of the profile" className={styles.nav}>
          <button
            type="button"
            aria-current={current === undefined || current === 'findings'}
            onClick={() => scroller.current?.scrollTo({ top: 0 })}
          >
            Findings
          </button>
          {sections.map(({ id, label }) => (
            <button
              type="button"
              key={id}
              ref={id === current ? keepInView : undefined}
              aria-current={id === current}
              onClick={() => setDestination({ section: id })}
            >
              {label}
            </button>
          ))}
        </nav>
        {actions}
      </div>
      <SqlLinks value={links}>
        <div
          ref={scroller}
          className={styles.scroller}
          onScroll={(event) => trackSection(event.currentTarget)}
        >
          {notices}
          <div data-section="findings" tabIndex={-1} className={styles.lead}>
            <Findings
              profile={profile}
              doubt={doubt}
              rewrites={rewrites}
              onShow={showEvidence}
              onTry={onTry}
            />
            {profile.caveats.map((caveat) => (
              <p key={caveat} className={styles.note}>
                {caveat}
              </p>
            ))}
          </div>
          {sections.map(({ id, label, content }, index) => (
            <Section
              key={id}
              id={id}
              label={label}
              // A jump lands in the right place only if everything above it has its true height.
              eager={index === 0 || destination !== undefined || (small && painted)}
              evidence={id === destination?.section ? destination.evidence : undefined}
              scroller={scroller}
            >
              {content}
            </Section>
          ))}
        </div>
        {profile.text && <SqlDock sql={profile.text} language={language} onGo={onGo} />}
      </SqlLinks>
      {tried && <RewriteDialog rewrite={tried} onOpen={onRewrite} onClose={() => onTry(undefined)} />}
    </Pane>
  );
}
