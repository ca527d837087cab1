import { digest } from '@/lib/digest';
import { isAbsent, textOf, type Row } from '../importers/cells';
import { importStatistics } from '../importers/clickhouse/bare-statistics';
import { importExplain, withExplain } from '../importers/clickhouse/explain';
import { importProcessors, withProcessors } from '../importers/clickhouse/processors';
import { importQueryLog } from '../importers/clickhouse/query-log';
import { importSnowflakeExplain, tableOverlap, withSnowflakeExplain } from '../importers/snowflake/explain';
import { readHistory } from '../importers/snowflake/history';
import { importSnowflake } from '../importers/snowflake/operator-stats';
import { importSnubaResponse } from '../importers/snuba/response';
import type { Profile } from '../model';
import { Assembly } from './assembly';
import { readPieces, type Piece } from './pieces';
import { MAX_FILE_MIB, type KeptProfile } from './profile-file';

export interface InputFile {
  name: string;
  /** Known before it is read, so that a file past the limit is refused at once. */
  size: number;
  read(): Promise<Uint8Array>;
}

export interface Imported {
  entries: KeptProfile[];
  /** One sentence for each file that could not be read, starting with its name. */
  problems: string[];
}

/** Starts the stand-in id of what has no query id, until its profile is whole. */
const UNNAMED = '\0';

/** A source without a query id is named by its content, so that it has the same id in any form and anywhere. */
function identified(profile: Profile): Profile {
  if (!profile.id.startsWith(UNNAMED)) return profile;
  return { ...profile, id: `${profile.source}-${digest(JSON.stringify({ ...profile, id: '' }))}` };
}

/** Two tables that name no query are of two queries, and must not be added up. */
function withQueryIds(piece: Piece, place: number): Piece {
  if (piece.kind === 'snowflake-operators' || piece.kind === 'processors')
    for (const row of piece.rows) if (isAbsent(row.query_id)) row.query_id = UNNAMED + place;
  return piece;
}

/** Overlapping exports must not count a processor twice. */
function distinctProcessors(rows: Row[]): Row[] {
  const keyOf = (row: Row): unknown =>
    row.id === undefined ? row : `${textOf(row.query_id)}/${textOf(row.id)}`;
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}

function snowflakeProfiles(assembly: Assembly): Profile[] {
  const history = assembly.together('snowflake-history', readHistory);
  const profiles = assembly.together('snowflake-operators', (rows) => importSnowflake(rows, history));
  const explained = new Set<number>();
  const isOnlyPair = profiles.length === 1 && assembly.of('snowflake-plan').length === 1;
  const lonePlans = assembly.each('snowflake-plan', ({ operations }) => {
    const fitting = [...profiles.keys()].filter((index) => {
      const overlap = tableOverlap(profiles[index]!, operations);
      return overlap === 1 || (isOnlyPair && overlap > 0);
    });
    const [index = -1] = fitting;
    if (fitting.length !== 1 || explained.has(index)) return [importSnowflakeExplain(UNNAMED, operations)];
    explained.add(index);
    profiles[index] = withSnowflakeExplain(profiles[index]!, operations);
    return [];
  });
  return [...profiles, ...lonePlans];
}

function clickHouseProfiles(assembly: Assembly): Profile[] {
  const logged = assembly.together('query-log', (rows) => importQueryLog(rows));
  const isOnlyPlan = assembly.of('clickhouse-plan').length === 1;
  const loggedIds = new Set(
    logged.flatMap((profile) => [profile, ...profile.secondaries]).map(({ id }) => id),
  );
  const { measured, unlogged, lone } = assembly.together('processors', (all) => {
    const rows = distinctProcessors(all);
    const others = rows.filter((row) => !loggedIds.has(textOf(row.query_id) ?? ''));
    return { measured: withProcessors(logged, rows), unlogged: others, lone: importProcessors(others) };
  });
  const isLinked = isOnlyPlan && lone.length === 1 && unlogged.some((row) => row.step_uniq_id);
  const plans = assembly.each('clickhouse-plan', ({ document }) => {
    if (isLinked) return [importExplain(UNNAMED, document, unlogged)];
    if (!isOnlyPlan || measured.length !== 1) return [importExplain(UNNAMED, document)];
    measured[0] = withExplain(measured[0]!, document);
    return [];
  });
  return [...measured, ...(isLinked ? [] : lone), ...plans];
}

function statisticsProfiles(assembly: Assembly): Profile[] {
  const variables = assembly.of('variables');
  const isOnlyPair = variables.length === 1 && assembly.of('statistics').length === 1;
  return [
    ...assembly.each('statistics', ({ document }) => [
      importStatistics(UNNAMED, {
        statistics: document,
        variables: isOnlyPair ? variables[0]!.document : undefined,
      }),
    ]),
    ...assembly.each('variables', ({ document }) =>
      isOnlyPair ? [] : [importStatistics(UNNAMED, { variables: document })],
    ),
  ];
}

/** Every profile in some files, for the page and the command alike. Never rejects. */
export async function importFiles(files: InputFile[]): Promise<Imported> {
  const assembly = new Assembly();
  for (const { name, size, read } of files) {
    try {
      if (size > MAX_FILE_MIB * 2 ** 20)
        throw new Error(`It is larger than the limit of ${MAX_FILE_MIB} MiB. Export a shorter time range.`);
      for (const piece of readPieces(await read()))
        assembly.pieces.push({ ...withQueryIds(piece, assembly.pieces.length), file: name });
    } catch (error) {
      assembly.report(name, error);
    }
  }
  const profiles = [
    ...snowflakeProfiles(assembly),
    ...clickHouseProfiles(assembly),
    ...statisticsProfiles(assembly),
    ...assembly.each('snuba', ({ document }) => [{ ...importSnubaResponse(document), id: UNNAMED }]),
  ];
  const entries = [
    ...assembly.of('kept').flatMap((piece) => piece.entries),
    ...profiles.map((profile) => ({ profile: identified(profile), tags: [], note: '' })),
  ];
  return { entries, problems: assembly.problems };
}
