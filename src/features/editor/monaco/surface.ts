import 'monaco-editor/features/wordOperations/register';
import { editor, KeyCode, Selection } from 'monaco-editor/editor';
import type { Span } from '@/languages/language';
import { EDITOR_LABEL, type TextEdit, type TextEditorHandle, type TextSelection } from '../text-editor';
import { rangeOf } from './languages';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: EDITOR_LABEL,
  automaticLayout: true,
  fontSize: 13,
  lineHeight: 20,
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 5,
  renderFinalNewline: 'on',
  wrappingIndent: 'indent',
  lineDecorationsWidth: 13,
  folding: false,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  renderLineHighlightOnlyWhenFocus: true,
  renderValidationDecorations: 'on',
  fixedOverflowWidgets: true,
  hover: { above: false },
  editContext: false,
  acceptSuggestionOnEnter: 'off',
  // Quoted names count as strings, and have completion.
  quickSuggestions: { other: 'on', comments: 'off', strings: 'on' },
  suggest: { showWords: false, matchOnWordStartOnly: true },
  // This and word suggestions would start a worker.
  wordBasedSuggestions: 'off',
};

interface OpenDocument {
  model: editor.ITextModel;
  view?: editor.ICodeEditorViewState | null;
}

/** They outlive the editor, so that Undo still works after a visit to another page. */
const documents = new Map<string, OpenDocument>();

function createDocument(text: string): OpenDocument {
  const model = editor.createModel(text);
  model.setEOL(editor.EndOfLineSequence.LF);
  model.updateOptions({ tabSize: 2, indentSize: 2 });
  return { model };
}

const CHOOSING_KEYS = [KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.PageUp, KeyCode.PageDown];

/** Enter after a word is a new line, unless the user has asked for the suggestions or moved among them. */
function acceptOnEnterOnceChosen(code: editor.IStandaloneCodeEditor): void {
  const accept = (acceptSuggestionOnEnter: 'on' | 'off'): void => {
    if (code.getRawOptions().acceptSuggestionOnEnter !== acceptSuggestionOnEnter)
      code.updateOptions({ acceptSuggestionOnEnter });
  };
  code.onKeyDown(({ keyCode, ctrlKey }) => {
    if (CHOOSING_KEYS.includes(keyCode) || (ctrlKey && keyCode === KeyCode.Space)) accept('on');
  });
  code.onDidChangeCursorPosition(() => accept('off'));
}

interface Suggester extends editor.IEditorContribution {
  cancelSuggestWidget(): void;
}

interface Listeners {
  onChange(text: string): void;
  onSelect(selected: string): void;
}

/** One Monaco editor that shows one document after another. */
export class Surface implements TextEditorHandle {
  private readonly element: HTMLElement;
  private readonly listeners: Listeners;
  private code: editor.IStandaloneCodeEditor;
  private shown: OpenDocument | undefined;
  private readOnly = false;
  private wordWrap: 'on' | 'off' = 'off';
  private isFollowing = false;

  constructor(element: HTMLElement, listeners: Listeners) {
    this.element = element;
    this.listeners = listeners;
    this.code = this.create();
    void document.fonts.load(`13px ${getComputedStyle(element).getPropertyValue('--font-mono')}`).then(
      () => editor.remeasureFonts(),
      () => undefined,
    );
  }

  get model(): editor.ITextModel {
    return this.shown!.model;
  }

  show(id: string, text: string, readOnly: boolean): void {
    const next = documents.get(id) ?? createDocument(text);
    documents.set(id, next);
    if (next !== this.shown) this.attach(next);
    if (next.model.getValue() !== text.replaceAll(/\r\n?/g, '\n')) this.follow(text);
    if (readOnly !== this.readOnly) this.code.updateOptions({ readOnly });
    this.readOnly = readOnly;
  }

  wrapLines(wraps: boolean): void {
    const wordWrap = wraps ? 'on' : 'off';
    if (wordWrap !== this.wordWrap) this.code.updateOptions({ wordWrap });
    this.wordWrap = wordWrap;
  }

  forgetAllBut(ids: string[]): void {
    for (const [id, entry] of documents) {
      if (entry === this.shown || ids.includes(id)) continue;
      entry.model.dispose();
      documents.delete(id);
    }
  }

  /** An editor has only the features that were loaded when it was made. */
  rebuild(): void {
    if (this.code.inComposition) {
      this.code.onDidCompositionEnd(() => setTimeout(() => this.rebuild()));
      return;
    }
    const { shown } = this;
    const hadFocus = this.code.hasTextFocus();
    this.dispose();
    this.code = this.create();
    if (shown) this.attach(shown);
    if (hadFocus) this.focus();
  }

  read(): TextSelection {
    const { model } = this;
    const selection = this.code.getSelection()!;
    return {
      text: model.getValue(),
      start: model.getOffsetAt(selection.getStartPosition()),
      end: model.getOffsetAt(selection.getEndPosition()),
    };
  }

  select(span: Span): void {
    this.code.setSelection(rangeOf(this.model, span));
    this.code.revealPosition(this.model.getPositionAt(span.end));
  }

  apply({ text, selection, ...span }: TextEdit): void {
    this.code.pushUndoStop();
    this.code.executeEdits('console', [{ range: rangeOf(this.model, span), text }], ([undo]) =>
      undo ? [Selection.fromPositions(undo.range.getEndPosition())] : null,
    );
    if (selection) this.select(selection);
    this.code.pushUndoStop();
    // A long line that was formatted would leave the view to the right of all the text.
    this.code.setScrollLeft(0);
    this.code.revealPosition(this.code.getPosition()!, editor.ScrollType.Immediate);
  }

  revealLine(line: number): void {
    this.code.revealLineInCenterIfOutsideViewport(line);
  }

  focus(): void {
    this.code.focus();
  }

  showFixes(): void {
    this.focus();
    this.code.trigger('console', 'editor.action.quickFix', null);
  }

  closeSuggestions(): void {
    this.code.getContribution<Suggester>('editor.contrib.suggestController')?.cancelSuggestWidget();
  }

  dispose(): void {
    if (this.shown) this.shown.view = this.code.saveViewState();
    this.shown = undefined;
    this.code.dispose();
  }

  private create(): editor.IStandaloneCodeEditor {
    const fontFamily = getComputedStyle(this.element).getPropertyValue('--font-mono');
    const { readOnly, wordWrap } = this;
    const code = editor.create(this.element, { ...OPTIONS, fontFamily, readOnly, wordWrap });
    code.onDidChangeModelContent(() => this.isFollowing || this.listeners.onChange(code.getValue()));
    code.onDidChangeCursorSelection(() => this.tellSelection());
    acceptOnEnterOnceChosen(code);
    return code;
  }

  private tellSelection(): void {
    const selection = this.code.getSelection();
    this.listeners.onSelect(selection ? this.model.getValueInRange(selection) : '');
  }

  private attach(next: OpenDocument): void {
    const hadFocus = this.code.hasTextFocus();
    if (this.shown) this.shown.view = this.code.saveViewState();
    this.shown = next;
    this.code.setModel(next.model);
    this.code.restoreViewState(next.view ?? null);
    this.tellSelection();
    if (hadFocus) this.focus();
  }

  /** Takes a text that changed elsewhere, such as in another window. Undo brings the old one back. */
  private follow(text: string): void {
    const { model } = this;
    this.isFollowing = true;
    if (this.readOnly) {
      model.setValue(text);
      model.setEOL(editor.EndOfLineSequence.LF);
    } else {
      const position = this.code.getPosition();
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
      model.pushStackElement();
      if (position) this.code.setPosition(position);
    }
    this.isFollowing = false;
  }
}
