import type { Row } from '../importers/cells';
import type { Piece } from './pieces';

type Named<Kind extends Piece['kind']> = Piece & { kind: Kind; file: string };

/** Puts together the pieces that belong to one query. A faulty piece is reported, and the others go on. */
export class Assembly {
  readonly problems: string[] = [];
  readonly pieces: Named<Piece['kind']>[] = [];

  report(file: string, error: unknown): void {
    // The engine's own limits, such as the depth of a value, surface as RangeError.
    const cause =
      error instanceof RangeError ? 'It is nested too deeply, or too large.' : (error as Error).message;
    this.problems.push(`${file}: ${cause}`);
  }

  of<Kind extends Piece['kind']>(kind: Kind): Named<Kind>[] {
    return this.pieces.filter((piece): piece is Named<Kind> => piece.kind === kind);
  }

  each<Kind extends Piece['kind'], Output>(kind: Kind, read: (piece: Named<Kind>) => Output[]): Output[] {
    return this.of(kind).flatMap((piece) => {
      try {
        return read(piece);
      } catch (error) {
        this.report(piece.file, error);
        return [];
      }
    });
  }

  /** Reads the rows of all files of a kind at once. Only if that fails is each file tried, to name the faulty one. */
  together<Output>(kind: Extract<Piece, { rows: Row[] }>['kind'], read: (rows: Row[]) => Output): Output {
    try {
      return read(this.of(kind).flatMap(({ rows }) => rows));
    } catch {
      const sound = this.each(kind, ({ rows }) => {
        read(rows);
        return rows;
      });
      return read(sound);
    }
  }
}
