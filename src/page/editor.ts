// The CodeMirror editor, with completion, syntax highlighting and diagnostics.
import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { StreamLanguage } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { minimalSetup } from 'codemirror';
import type { Diagnostic } from '../base/diagnostic.js';
import { listHighlights } from '../language/service/highlighting.js';
import { getCompletions } from '../language/service/completion.js';
import { Interpreter } from '../language/index.js';
import { createEmbeddedResolver, type PortableScript } from '../report/portable-script.js';
import type { TextEdit } from '../report/text-edits.js';

/** Only declares the comment syntax, for the toggle-comment command. */
const language = StreamLanguage.define({
  token(stream) {
    stream.skipToEnd();
    return null;
  },
  languageData: { commentTokens: { line: '#' } },
});

const highlighting = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(
    listHighlights(doc.toString()).map(({ style, start, end }) => Decoration.mark({ class: `token-${style}` }).range(start, end)),
  ),
);

function acceptSelectedOrFirstCompletion(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

export class Editor {
  private readonly view: EditorView;

  constructor(source: string, getImports: () => PortableScript['imports'], parent: HTMLElement, onChange: () => void) {
    const completeAtCursor = ({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
      const resolve = createEmbeddedResolver(getImports());
      const { from, to, options } = getCompletions(state.doc.toString(), pos, new Interpreter(), resolve);
      const prefix = state.sliceDoc(from, pos);
      // The list does not open by itself after a complete word or a number.
      if (!explicit && (!/^\p{L}[^\d]+$/u.test(prefix) || options.some(({ label }) => label === prefix))) return null;
      return { from, to, filter: false, options: options.map(({ label, detail, help }) => ({ label, detail, info: help })) };
    };
    this.view = new EditorView({
      parent,
      doc: source,
      extensions: [
        minimalSetup,
        lineNumbers(),
        language,
        highlighting,
        // No option is preselected, so Enter inserts a newline unless an arrow key has selected one.
        autocompletion({ override: [completeAtCursor], icons: false, selectOnOpen: false }),
        keymap.of([{ key: 'Tab', run: acceptSelectedOrFirstCompletion }]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Script' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  applyEdits(changes: readonly TextEdit[]): void {
    this.view.dispatch({ changes, scrollIntoView: false });
  }

  /** Inserts `text` after the selection, or at the end of the script if the cursor was never moved. */
  insertText(text: string): void {
    const { doc, selection } = this.view.state;
    const from = selection.main.to || this.source.trimEnd().length;
    const [prefix, suffix] = [doc.sliceString(from - 1, from), doc.sliceString(from, from + 1)].map(character =>
      character.trim() ? ' ' : '',
    );
    const insert = prefix + text + suffix;
    this.view.dispatch({ changes: { from, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true });
    this.view.focus();
  }

  replaceSource(source: string): void {
    this.applyEdits([{ from: 0, to: this.view.state.doc.length, insert: source }]);
  }

  /** Underlines the diagnostics of the main script, ignoring those of imported files. */
  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.view;
    const clampOffset = (offset: number): number => Math.min(offset, state.doc.length);
    const marks = diagnostics
      .filter(({ file }) => file === undefined)
      .map(({ start, end, message }) => ({
        from: clampOffset(start),
        to: clampOffset(end),
        severity: 'error' as const,
        message,
      }));
    this.view.dispatch(setDiagnostics(state, marks));
  }

  focus(): void {
    this.view.focus();
  }
}
