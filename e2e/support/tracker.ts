import { expect, type APIRequestContext } from '@playwright/test';
import { randomUUID } from 'node:crypto';

/** A word that no other test's runs hold. */
export const uniqueWord = () => `w${randomUUID().slice(0, 8)}`;

export interface RunOptions {
  user?: string;
  engine?: string;
  title?: string;
  /** Any other parameter of start_query, by its wire name. */
  [parameter: string]: unknown;
}

const UNICODE_JSON = { $value: 'json', $attributes: { encode_utf8: false } };

/** The sandbox's Query Tracker, for arranging what a test then looks at. */
export class TrackerApi {
  private readonly request: APIRequestContext;

  constructor(request: APIRequestContext) {
    this.request = request;
  }

  async call(command: string, parameters: object, user = 'analyst') {
    const response = await this.request.post(`/proxy/sandbox/api/v4/${command}`, {
      headers: { Authorization: `OAuth ${user}`, 'X-YT-Input-Format': JSON.stringify(UNICODE_JSON) },
      data: { output_format: UNICODE_JSON, ...parameters },
    });
    const text = await response.text();
    expect(response.ok(), text).toBe(true);
    return text ? JSON.parse(text) : undefined;
  }

  /** Resolves to the run's id at once. */
  async start(query: string, { user, title, ...parameters }: RunOptions = {}): Promise<string> {
    const annotations = title === undefined ? {} : { title };
    return (await this.call('start_query', { engine: 'chyt', query, annotations, ...parameters }, user))
      .query_id;
  }

  /** Resolves to the run's id once it has ended, in whichever state. */
  async run(query: string, options: RunOptions = {}): Promise<string> {
    const id = await this.start(query, options);
    await expect
      .poll(async () => (await this.call('get_query', { query_id: id }, options.user)).state, {
        intervals: [25, 50, 100],
      })
      .toMatch(/^(completed|failed|aborted|draft)$/);
    return id;
  }
}
