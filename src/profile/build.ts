import { max } from 'd3-array';
import { deriveDistribution, foldByInstance, secondaryEnd } from './derive/instances';
import { deriveOperators } from './derive/operators';
import { sharedHostNames } from './derive/servers';
import { derivePhases, endOf, withGaps } from './derive/spans';
import { sumKnown } from './figures';
import { findFindings } from './findings/find';
import { verdictOf } from './findings/verdict';
import { PROFILE_VERSION, type Profile, type ProfileFacts } from './model';

/** Derives all that views and findings need. A Profile is valid input too, so one can be added to and built again. */
export function buildProfile(facts: ProfileFacts): Profile {
  const known = facts.spans ?? [];
  const waitMs =
    sumKnown(known.map(({ kind, durationMs }) => (kind === 'wait' ? durationMs : undefined))) ?? facts.waitMs;
  const spans = withGaps(known, 0, (waitMs ?? 0) + (facts.elapsedMs ?? 0));
  const secondaries = (facts.secondaries ?? []).map((secondary) => ({
    ...secondary,
    spans: withGaps(secondary.spans, secondary.startMs ?? 0, secondaryEnd(secondary) ?? 0),
  }));
  const instances = foldByInstance(secondaries, sharedHostNames(facts));
  const { plans, operators } = deriveOperators(facts.plans ?? [], facts.operators ?? []);
  const allSpans = [{ spans }, ...secondaries, ...operators].flatMap((lane) => lane.spans ?? []);
  const profile: Profile = {
    scans: [],
    counters: [],
    variables: [],
    settings: [],
    quotas: [],
    generated: [],
    links: [],
    caveats: [],
    ...(Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== undefined)) as ProfileFacts),
    version: PROFILE_VERSION,
    spans,
    totalMs: max(allSpans, endOf),
    waitMs,
    phases: derivePhases(spans, secondaries, facts.phasesFillElapsed ? facts.elapsedMs : null),
    secondaries,
    instances,
    distribution: deriveDistribution(secondaries, instances),
    plans,
    operators,
    findings: [],
  };
  const findings = findFindings(profile);
  // The same object, since the views ask again for much of what the findings worked out about it.
  return Object.assign(profile, {
    findings,
    verdict: findings.length === 0 ? verdictOf(profile) : undefined,
  });
}
