import { useMemo, type ReactElement, type ReactNode } from 'react';
import { formatDuration } from '@/lib/units';
import type { Operator, Plan, Profile } from '@/profile/model';
import { Select } from '@/ui/fields';
import { Row } from '@/ui/layout';
import { paletteColor, type Series } from '../charts/series';
import { initialFolds, visibleShape } from '../graph/folding';
import { useLayoutAhead } from '../graph/use-layout';
import styles from '../profile-view.module.css';
import { selectPlan, useSelectedOperator, useSelectedPlan } from '../selection';
import { OperatorGraph } from './operator-graph';
import { OperatorRanking } from './operator-ranking';
import { categoryNames } from './operator-table';

function operatorsOf({ operators }: Profile, plan: Plan | undefined): Operator[] {
  return operators.filter(({ planId }) => planId === plan?.id);
}

/** The plan with the most work, or failing that the most operators. */
function mainPlan({ plans, operators }: Profile): Plan | undefined {
  const size = (plan: Plan): number => operators.filter(({ planId }) => planId === plan.id).length;
  return plans.toSorted(
    (a, b) => Number(b.timed) - Number(a.timed) || (b.workMs ?? 0) - (a.workMs ?? 0) || size(b) - size(a),
  )[0];
}

/** Has the graph that the section opens with laid out while the sections above it are drawn. */
export function useGraphAhead(profile: Profile): void {
  const shape = useMemo(() => {
    const operators = operatorsOf(profile, mainPlan(profile));
    return visibleShape(operators, initialFolds(operators));
  }, [profile]);
  useLayoutAhead(shape);
}

/** These keep their colours from one profile to the next, whichever of them it has. */
const USUAL_CATEGORIES = [
  'Processing',
  'Local disk I/O',
  'Remote disk I/O',
  'Network communication',
  'Synchronization',
  'Initialization',
];

function seriesByCategory({ operators }: Profile): Map<string, Series> {
  const labels = [...new Set([...USUAL_CATEGORIES, ...categoryNames(operators)])];
  return new Map(labels.map((label, index) => [label, { label, color: paletteColor(index) }]));
}

export function Operators({ profile, offer }: { profile: Profile; offer?: ReactNode }): ReactElement {
  const selectedId = useSelectedOperator();
  const selected = profile.operators.find(({ id }) => id === selectedId);
  const wantedPlan = useSelectedPlan();
  const plan = profile.plans.find(({ id }) => id === (selected?.planId ?? wantedPlan)) ?? mainPlan(profile);
  const operators = useMemo(() => operatorsOf(profile, plan), [profile, plan]);

  return (
    <>
      {plan && profile.plans.length > 1 && (
        <Row>
          <h3>Operators of</h3>
          <Select
            aria-label="Plan to show"
            value={plan.id}
            onChange={(event) => selectPlan(event.target.value)}
          >
            {profile.plans.map(({ id, label, workMs }) => (
              <option key={id} value={id}>
                {workMs === undefined ? label : `${label} · ${formatDuration(workMs)}`}
              </option>
            ))}
          </Select>
        </Row>
      )}
      {plan?.timed && (
        <OperatorRanking
          key={`ranking ${plan.id}`}
          plan={plan}
          operators={operators}
          categorySeries={seriesByCategory(profile)}
          selectedId={selectedId}
        />
      )}
      {plan && !plan.timed && !profile.isDryRun && !operators.some(({ state }) => state) && (
        <p className={styles.note}>
          This plan has no timings. It shows what the engine does, not where the time went.
        </p>
      )}
      {plan && operators.length > 0 && (
        <OperatorGraph
          key={`graph ${plan.id}`}
          plan={plan}
          operators={operators}
          scans={profile.scans}
          selected={selected}
        />
      )}
      {offer}
    </>
  );
}
