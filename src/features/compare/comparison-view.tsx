import { Equal, Info, TrendingDown, TrendingUp } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { changeOf, isReported } from '@/profile/compare/changes';
import { compareProfiles } from '@/profile/compare/compare';
import type { Profile } from '@/profile/model';
import { ChangeTable } from './change-table';
import styles from './compare.module.css';
import type { Side } from './sides';
import { FactChanges, SqlChanges } from './text-changes';

const ICONS = { slower: TrendingUp, faster: TrendingDown };

/** Operator statistics alone come without the query's own record, and so say nothing of its settings. */
function reportedSettings({ settings, startedAt }: Profile): Profile['settings'] | undefined {
  return settings.length > 0 || startedAt !== undefined ? settings : undefined;
}

export function ComparisonView({ before, after }: { before: Side; after: Side }): ReactElement {
  const { verdict, totals, phases, operators, counters } = useMemo(
    () => compareProfiles(before.profile, after.profile),
    [before, after],
  );
  const result = [
    changeOf('Result rows', 'count', before.resultRows, after.resultRows),
    changeOf('Result columns', 'count', before.columns?.length, after.columns?.length),
  ].filter(isReported);
  // A run has its launch settings, which an archived profile lacks, and that is no change.
  const [settingsBefore, settingsAfter] = [before, after].map((side) =>
    before.from && after.from ? side.settings : reportedSettings(side.profile),
  );
  const [variablesBefore, variablesAfter] = [before, after].map(({ profile: { variables } }) =>
    variables.length > 0 ? variables.filter(({ name }) => name !== 'query_id') : undefined,
  );
  // A saved Snuba response has only the SQL that was generated.
  const [sqlBefore, sqlAfter] = [before, after].map(({ profile }) =>
    before.profile.text && after.profile.text ? profile.text : profile.generated[0]?.text,
  );
  const Icon = verdict.direction ? ICONS[verdict.direction] : verdict.cause === 'none' ? Equal : Info;
  return (
    <>
      <p role="status" aria-label="Verdict" className={styles.verdict} data-direction={verdict.direction}>
        <Icon aria-hidden />
        {verdict.text}
      </p>
      <div className={styles.columns}>
        <div>
          <ChangeTable
            title="Operators"
            about={
              operators[0]?.unit === 'share'
                ? 'each as a share of its own step'
                : 'own work, summed over threads and instances'
            }
            changes={operators}
            withBars
          />
          <ChangeTable title="Phases" changes={phases} withBars />
          <ChangeTable title="Totals" changes={[...totals, ...result]} unfolded />
        </div>
        <div>
          <SqlChanges before={sqlBefore} after={sqlAfter} />
          <FactChanges title="Settings" before={settingsBefore} after={settingsAfter} />
          {variablesBefore && variablesAfter && (
            <FactChanges title="Variables" before={variablesBefore} after={variablesAfter} />
          )}
          <FactChanges title="Columns of the result" before={before.columns} after={after.columns} />
          <ChangeTable title="Statistics" about="largest relative change first" changes={counters} />
        </div>
      </div>
    </>
  );
}
