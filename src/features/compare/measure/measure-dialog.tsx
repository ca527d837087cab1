import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Backend } from '@/backends/backend';
import { formatDuration } from '@/lib/units';
import { FEWEST_RUNS, MOST_RUNS } from '@/profile/compare/timings';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Banner } from '@/ui/feedback';
import { Field, Input } from '@/ui/fields';
import { Stack } from '@/ui/layout';
import { whyNotMeasurable, type Pair } from './measure';

const USUAL_RUNS = 5;

interface MeasureDialogProps {
  backend: Backend;
  pair: Pair;
  onStart(count: number): void;
  onClose(): void;
}

export function MeasureDialog({ backend, pair, onStart, onClose }: MeasureDialogProps): ReactElement {
  const [typed, setTyped] = useState(String(USUAL_RUNS));
  const { data: refusal, error } = useQuery({
    queryKey: [backend.key, 'measurable', pair.before.id, pair.after.id],
    queryFn: async () => (await whyNotMeasurable(backend, pair)) ?? null,
  });
  const count = Number(typed);
  const isValid = Number.isInteger(count) && count >= FEWEST_RUNS && count <= MOST_RUNS;
  const turnMs = [pair.before, pair.after].reduce(
    (sum, run) => sum + (run.finishedAt ?? run.startedAt) - run.startedAt,
    0,
  );
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={refusal !== null || !isValid}>
        {isValid ? `Start ${2 * (count + 1)} runs` : 'Start'}
      </Button>
    </>
  );
  return (
    <Dialog title="Measure both queries" onClose={onClose} footer={footer} onSubmit={() => onStart(count)}>
      <Stack>
        {(refusal || error) && <Banner tone="warning">{refusal ?? error?.message}</Banner>}
        <Field
          label="Runs of each"
          hint={`From ${FEWEST_RUNS} to ${MOST_RUNS}. More runs tell smaller differences apart.`}
        >
          <Input
            type="number"
            required
            min={FEWEST_RUNS}
            max={MOST_RUNS}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Field>
        <p className="muted">
          The two run in turns, as you, and an answer from a cache does not count. Each first gets a cold run,
          which is set apart.
          {isValid &&
            turnMs > 0 &&
            ` At their last times, that keeps the service busy for about ${formatDuration(turnMs * (count + 1))}.`}
        </p>
      </Stack>
    </Dialog>
  );
}
