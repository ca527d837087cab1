import { BackendError } from './errors';

/** One line of a connection check. */
export interface CheckResult {
  subject: string;
  /** `limited`: the console works, with less. */
  verdict: 'works' | 'limited' | 'fails';
  finding: string;
  fix?: string;
}

export type Outcome = Omit<CheckResult, 'subject'>;

export function works(finding: string): Outcome {
  return { verdict: 'works', finding };
}

/** A failed check is a result, with `fix` as its advice, so that the others still run. */
export async function attempt(subject: string, check: Promise<Outcome>, fix: string): Promise<CheckResult> {
  try {
    return { subject, ...(await check) };
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    return { subject, verdict: 'fails', finding: error.message, fix };
  }
}
