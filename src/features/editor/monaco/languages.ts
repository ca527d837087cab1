import { languages, Range, type editor } from 'monaco-editor/editor';
import type { Language, LanguageContext, Span } from '@/languages/language';
import { tokenize, type OpenToken } from '@/lib/sql/tokens';

/** The language and settings that each model is edited with. */
export const bindings = new WeakMap<editor.ITextModel, { language: Language; context: LanguageContext }>();

export function rangeOf(model: editor.ITextModel, { start, end }: Span): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

class LineState implements languages.IState {
  readonly open: OpenToken | undefined;

  constructor(open?: OpenToken) {
    this.open = open;
  }

  clone(): LineState {
    return this;
  }

  equals({ open }: LineState): boolean {
    return open?.opening === this.open?.opening && open?.depth === this.open?.depth;
  }
}

const BRACKETS: [string, string][] = [
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
];

/** Monaco must take a quoted name for a string, or its closing quote may open another pair. */
function scopeOf(kind: string): string {
  return kind === 'name' ? 'name.string' : kind;
}

const ids = new Map<Language, string>();

/** Registers the language with Monaco on first use. */
export function monacoLanguageId(language: Language): string {
  const known = ids.get(language);
  if (known) return known;
  const id = `query-${ids.size}`;
  ids.set(language, id);
  languages.register({ id });
  const pairs = [...BRACKETS, ...["'", '"', '`'].map((quote) => [quote, quote] as const)];
  languages.setLanguageConfiguration(id, {
    comments: { lineComment: language.lineComment },
    brackets: BRACKETS,
    colorizedBracketPairs: [],
    autoClosingPairs: pairs.map(([open, close]) => ({ open, close, notIn: ['string', 'comment'] })),
    wordPattern: /[\p{L}\p{N}_$]+/gu,
  });
  languages.setTokensProvider(id, {
    getInitialState: () => new LineState(),
    tokenize: (line, state: LineState) => {
      const { tokens, open } = tokenize(line, language.rules, state.open);
      return {
        tokens: tokens.flatMap(({ kind, start, end }, index) => [
          { startIndex: start, scopes: scopeOf(kind) },
          ...(end < (tokens[index + 1]?.start ?? line.length) ? [{ startIndex: end, scopes: '' }] : []),
        ]),
        endState: new LineState(open),
      };
    },
  });
  return id;
}
