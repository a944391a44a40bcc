// Rename across the workspace: a definition is also renamed in every script that imports it.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Position, Range, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import type { LetStatement } from '../../grammar/ast.js';
import { formatThousands } from '../base/limits.js';
import { withFileErrorContext } from '../host/file-io.js';
import { findOccurrenceAt, planRename, RenameError, type NameOccurrence } from '../language/service/rename.js';
import { ScriptContext } from './script-context.js';
import { getFileName, getRealPath, type WorkspaceSnapshot } from './snapshot.js';

const maxDirectoryCount = 20_000;

function requireOccurrence(context: ScriptContext, position: Position): NameOccurrence {
  const occurrence = findOccurrenceAt(context.analysis, context.getOffset(position));
  if (!occurrence) throw new RenameError('Only a name that `let` defines can be renamed.');
  const { name, span } = occurrence.definition;
  if (!context.getLocation(span.file.name, 0, 0))
    throw new RenameError(`\`${name}\` comes from ${span.file.name}, which is not a script. Define an alias with \`let\`.`);
  return occurrence;
}

export function prepareRename(snapshot: WorkspaceSnapshot, position: Position): Range {
  const context = new ScriptContext(snapshot);
  const { start, end } = requireOccurrence(context, position).span;
  return context.getRange(start, end);
}

/** Searches the open documents, `workspaceDirectories`, and the directories of the document and of the definition. */
export function renameDefinition(
  snapshot: WorkspaceSnapshot,
  position: Position,
  newName: string,
  workspaceDirectories: readonly string[],
): WorkspaceEdit {
  const origin = new ScriptContext(snapshot);
  const { file, start: targetOffset } = requireOccurrence(origin, position).definition.nameSpan;
  const targetPath = getRealPath(file.name!);
  const isTarget = ({ nameSpan }: LetStatement): boolean =>
    nameSpan.start === targetOffset && getRealPath(nameSpan.file.name!) === targetPath;
  const ownDirectories = [origin.fileName, file.name!].filter(isAbsolute).map(dirname);
  const fileNames = [
    ...[...snapshot.texts.keys()].map(getFileName),
    ...listScripts([...workspaceDirectories, ...ownDirectories]),
  ];

  // Keyed by real path and then by offset, because several scripts may import the same file.
  const editsByFile = new Map<string, { uri: string; edits: Map<number, TextEdit> }>();
  for (const fileName of new Set([file.name!, ...fileNames])) {
    const context = new ScriptContext(snapshot, fileName);
    if (fileName !== file.name && !/import/i.test(context.text)) continue;
    for (const span of planRename(context.analysis, context.options, isTarget, newName)) {
      const { uri, range } = context.getLocation(span.file.name, span.start, span.end)!;
      const realPath = getRealPath(span.file.name!);
      if (!editsByFile.has(realPath)) editsByFile.set(realPath, { uri, edits: new Map() });
      editsByFile.get(realPath)!.edits.set(span.start, { range, newText: newName });
    }
  }
  return { changes: Object.fromEntries([...editsByFile.values()].map(({ uri, edits }) => [uri, [...edits.values()]])) };
}

/** Breadth-first search for `.wcalc` files. It skips hidden entries and `node_modules`, and follows no link to a directory. */
function listScripts(rootDirectories: readonly string[]): string[] {
  const paths: string[] = [];
  const directories = new Set(rootDirectories);
  for (const directory of directories) {
    if (directories.size > maxDirectoryCount)
      throw new RenameError(
        `The search for importing scripts exceeds the limit of ${formatThousands(maxDirectoryCount)} directories. Open a smaller workspace.`,
      );
    if (!existsSync(directory)) continue;
    for (const entry of withFileErrorContext(directory, () => readdirSync(directory, { withFileTypes: true }))) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) directories.add(join(directory, entry.name));
      else if (/\.wcalc(\.txt)?$/i.test(entry.name)) paths.push(join(directory, entry.name));
    }
  }
  return paths;
}
