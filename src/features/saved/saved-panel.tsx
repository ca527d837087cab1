import { Bookmark, SearchX } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import { usePathname } from 'wouter/use-browser-location';
import type { SavedQuery } from '@/backends/saved/model';
import { useConnection, useUser } from '@/data/connection';
import { savedHref } from '@/data/routes';
import { useSavedList } from '@/data/saved';
import { useToday } from '@/data/today';
import { hasAllWords } from '@/lib/text';
import { describeDay, formatDay } from '@/lib/time';
import { Button } from '@/ui/button';
import { Banner, Loading, Notice } from '@/ui/feedback';
import { Checkbox } from '@/ui/fields';
import { Pane, Spacer, Toolbar } from '@/ui/layout';
import { stepThrough } from '@/ui/list-keys';
import { PanelSearch, type Search } from '@/ui/panel-search';
import { shortcutText } from '@/ui/shortcut';
import { ImportButton } from './import-button';
import { openSaved } from './links';
import styles from './saved.module.css';

/** A search reaches the rest. */
const MAX_ROWS = 300;

function searchedText({ owner, versions: [{ name, description, tags, query }] }: SavedQuery): string {
  return [name, description, ...tags, owner, query.text].join('\n');
}

function SavedRow({ saved, isFirst }: { saved: SavedQuery; isFirst: boolean }): ReactElement {
  const { connection } = useConnection();
  const viewer = useUser();
  const isOpen = usePathname().endsWith(`/saved/${saved.id}`);
  const { name, description, tags, savedAt } = saved.versions[0];
  function open(event: MouseEvent): void {
    // The browser opens the link in another tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (event.detail < 2) openSaved(connection.name, saved.id);
  }
  return (
    <a
      href={savedHref(connection.name, saved.id)}
      aria-current={isOpen ? 'page' : undefined}
      tabIndex={isFirst || isOpen ? 0 : -1}
      title={`${name}\n${description}`.trim()}
      className={styles.row}
      onClick={open}
      onKeyDown={stepThrough}
    >
      <span className="ellipsis">{name}</span>
      <span className={styles.facts}>
        {saved.owner !== viewer && <span>{saved.owner}</span>}
        <span className="ellipsis">{tags.map((tag) => `#${tag}`).join(' ')}</span>
        <Spacer />
        <span>{describeDay(formatDay(savedAt), useToday())}</span>
      </span>
    </a>
  );
}

export function SavedPanel({ search }: { search: Search }): ReactElement {
  const { connection, backend } = useConnection();
  const { data, error, refetch } = useSavedList();
  const [wantsRemoved, setWantsRemoved] = useState(false);
  const [failures, setFailures] = useState<string[]>([]);
  const list = useRef<HTMLElement>(null);

  const hasRemoved = data?.some(({ isRemoved }) => isRemoved) ?? false;
  const showsRemoved = hasRemoved && wantsRemoved;
  const words = search.text.replaceAll(/(^|\s)#/g, '$1');
  const found = data?.filter(
    (each) => each.isRemoved === showsRemoved && hasAllWords(searchedText(each), words),
  );

  function leaveSearch(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    list.current?.querySelector('a')?.[event.key === 'Enter' ? 'click' : 'focus']();
  }

  function drawList(): ReactElement {
    if (!found && !error) return <Loading label="Listing the saved queries" />;
    if (!found) {
      const retry = <Button onClick={() => void refetch()}>Try again</Button>;
      return (
        <Notice tone="danger" title="The saved queries could not be listed" action={retry}>
          {error?.message}
        </Notice>
      );
    }
    if (found.length === 0 && search.text.trim())
      return <Notice icon={SearchX} title="No saved query matches" />;
    if (found.length === 0) {
      return (
        <Notice icon={Bookmark} title="Nothing is saved yet">
          Press {shortcutText('Mod+S')} in the editor to give a query a name and a lasting link.
        </Notice>
      );
    }
    return (
      <nav ref={list} aria-label="Saved queries" className={styles.list}>
        {found.slice(0, MAX_ROWS).map((saved, index) => (
          <SavedRow key={saved.id} saved={saved} isFirst={index === 0} />
        ))}
      </nav>
    );
  }

  return (
    <Pane>
      <Toolbar>
        <PanelSearch search={search} onKeyDown={leaveSearch} />
        <ImportButton onFailures={setFailures} />
      </Toolbar>
      {failures.length > 0 && (
        <div className={styles.failures}>
          <Banner tone="danger">
            {failures.map((failure) => (
              <p key={failure}>{failure}</p>
            ))}
            <Button onClick={() => setFailures([])}>Dismiss</Button>
          </Banner>
        </div>
      )}
      {data && error && <Banner tone="warning">This list may be out of date. {error.message}</Banner>}
      {drawList()}
      <div className={styles.foot}>
        {found && found.length > MAX_ROWS && (
          <p>These are the newest {MAX_ROWS}. A search finds the others.</p>
        )}
        {hasRemoved && (
          <Checkbox checked={showsRemoved} onChange={(event) => setWantsRemoved(event.target.checked)}>
            Show the removed ones
          </Checkbox>
        )}
        {!backend.saved && <p>Kept in this browser only, since {connection.label} cannot store them.</p>}
      </div>
    </Pane>
  );
}
