// Completion, hover and go to definition.
import type { CompletionItemKind, CompletionList, Hover, Location, Position } from 'vscode-languageserver';
import { resolveImportPath } from '../host/files.js';
import { listImportPaths } from '../host/import-paths.js';
import { Interpreter } from '../language/index.js';
import { getCompletions, type CompletionOption } from '../language/service/completion.js';
import { getHover } from '../language/service/hover.js';
import { findOccurrenceAt } from '../language/service/rename.js';
import { ScriptContext } from './script-context.js';
import type { WorkspaceSnapshot } from './snapshot.js';

/** The protocol's Variable, Property, Function, Keyword, Module, File and EnumMember. */
const completionKinds: Record<CompletionOption['kind'], CompletionItemKind> = {
  name: 6,
  word: 10,
  step: 3,
  keyword: 14,
  ruleset: 9,
  library: 9,
  file: 17,
  ability: 20,
};

export function listCompletions(snapshot: WorkspaceSnapshot, position: Position): CompletionList {
  const context = new ScriptContext(snapshot);
  const cursor = context.getOffset(position);
  const { from, to, options } = getCompletions(context.text, cursor, new Interpreter(), context.options.resolve, prefix =>
    listImportPaths(prefix, context.fileName),
  );
  return {
    // The options are filtered and ranked for the typed prefix, so the editor must request them again after each keystroke.
    isIncomplete: true,
    items: options.map(({ label, kind, detail, help }, index) => ({
      label,
      kind: completionKinds[kind],
      detail,
      documentation: help,
      sortText: String(index).padStart(6, '0'),
      textEdit: { range: context.getRange(from, to), newText: label },
    })),
  };
}

export function getHoverContent(snapshot: WorkspaceSnapshot, position: Position): Hover | undefined {
  const context = new ScriptContext(snapshot);
  const hover = getHover(context.text, context.getOffset(position), new Interpreter(), context.options.resolve);
  if (!hover) return undefined;
  const { from, to, title, range, help, example } = hover;
  // `example` may be the user's text. It is one line, and the fence is longer than any run of backticks in it.
  const fence = '`'.repeat(Math.max(2, ...(example.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const value = `**${title}**${range ? ` (${range})` : ''}\n\n${help}\n\n${fence}wcalc\n${example}\n${fence}`;
  return { range: context.getRange(from, to), contents: { kind: 'markdown', value } };
}

/** A name from a data file, a faction or a library leads to its `import` statement. An `import` leads to its script. */
export function findDefinition(snapshot: WorkspaceSnapshot, position: Position): Location | undefined {
  const context = new ScriptContext(snapshot);
  const offset = context.getOffset(position);
  const statement = context.analysis.findStatementAt(offset);
  if (statement?.kind === 'import') return context.getLocation(resolveImportPath(statement.text, context.fileName), 0, 0);
  const span = findOccurrenceAt(context.analysis, offset)?.definition.nameSpan;
  return span && (context.getLocation(span.file.name, span.start, span.end) ?? context.getImportLocation(span.file.name));
}
