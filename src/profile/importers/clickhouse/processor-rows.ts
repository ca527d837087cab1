import { Cells, textsOf, type Row } from '../cells';

/** One operator on one stream. Its ids are memory addresses, which mean something only within its query. */
export interface Processor {
  queryId: string;
  initialId: string;
  /** On the first processor of a pipeline that is added up over several queries, all of those. */
  queryIds: string[];
  id?: string;
  consumers: string[];
  name: string;
  step?: string;
  /** The step's `Node Id` in EXPLAIN. */
  nodeId?: string;
  stepName?: string;
  description?: string;
  elapsedUs?: number;
  inputRows?: number;
  outputRows?: number;
  outputBytes?: number;
}

const UNKNOWN_QUERY = 'processors';

function withoutNumber(uniqueId: string | undefined): string | undefined {
  return uniqueId?.replace(/_\d+$/, '');
}

export function readProcessors(rows: Row[]): Processor[] {
  return rows.map((row, index) => {
    const cells = new Cells(row, index);
    const name = cells.text('name') ?? withoutNumber(cells.text('processor_uniq_id'));
    if (name === undefined) throw cells.refuse('name', 'a processor’s name');
    const queryId = cells.text('query_id') ?? UNKNOWN_QUERY;
    const address = cells.text('plan_step');
    const nodeId = cells.text('step_uniq_id');
    return {
      queryId,
      initialId: cells.text('initial_query_id') ?? queryId,
      queryIds: textsOf(row.query_ids),
      id: cells.text('id'),
      consumers: textsOf(row.parent_ids),
      name,
      step: address === '0' ? nodeId : (address ?? nodeId),
      nodeId,
      stepName: cells.text('plan_step_name') ?? withoutNumber(nodeId),
      description: cells.text('plan_step_description'),
      elapsedUs: cells.amount('elapsed_us'),
      inputRows: cells.amount('input_rows'),
      outputRows: cells.amount('output_rows'),
      outputBytes: cells.amount('output_bytes'),
    };
  });
}
