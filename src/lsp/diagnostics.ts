// Diagnostics and their quick fixes.
import type { CodeAction, Diagnostic as LspDiagnostic, Range } from 'vscode-languageserver';
import type { Diagnostic } from '../base/diagnostic.js';
import type { FileVersions } from '../host/file-versions.js';
import { listQuickFixes } from '../language/service/quick-fixes.js';
import { ScriptContext } from './script-context.js';
import { getRealPath, type WorkspaceSnapshot } from './snapshot.js';

export interface CheckResult {
  readonly diagnostics: LspDiagnostic[];
  readonly importVersions: FileVersions;
  /** The real paths of the imports, with which open documents are matched. */
  readonly importRealPaths: readonly string[];
}

/** Each candidate fix is verified by checking the whole script, so a large selection gets fixes for its first errors only. */
const maxFixedDiagnostics = 10;

export function checkDocument(snapshot: WorkspaceSnapshot): CheckResult {
  const context = new ScriptContext(snapshot);
  const diagnostics = context.analysis.diagnostics.map(diagnostic => convertDiagnostic(context, diagnostic));
  const { importVersions } = context;
  return { diagnostics, importVersions, importRealPaths: [...importVersions.keys()].map(getRealPath) };
}

/** An error in an imported file is reported on the `import` statement, with a link to its location. */
function convertDiagnostic(context: ScriptContext, { code, message, file, line, start, end }: Diagnostic): LspDiagnostic {
  const common = { code, severity: 1, source: 'wcalc' } as const;
  if (file === context.fileName) return { ...common, range: context.getRange(start, end), message };
  const location = context.getLocation(file, start, end);
  return {
    ...common,
    range: context.getImportLocation(file).range,
    message: `${file}:${line}: ${message}`,
    relatedInformation: location && [{ location, message }],
  };
}

export function listCodeActions(snapshot: WorkspaceSnapshot, range: Range): CodeAction[] {
  const context = new ScriptContext(snapshot);
  const { analysis, options, fileName } = context;
  // Whole lines are matched, because an editor without a pointer often sends only the cursor's position.
  const lineStart = context.getOffset({ line: range.start.line, character: 0 });
  const nextLineStart = context.getOffset({ line: range.end.line + 1, character: 0 });
  return analysis.diagnostics
    .filter(({ file, start, end }) => file === fileName && start < nextLineStart && end >= lineStart)
    .slice(0, maxFixedDiagnostics)
    .flatMap(diagnostic =>
      listQuickFixes(analysis, diagnostic, options).map(({ title, from, to, insert }, _, fixes) => ({
        title,
        kind: 'quickfix',
        diagnostics: [convertDiagnostic(context, diagnostic)],
        isPreferred: fixes.length === 1,
        edit: { changes: { [snapshot.uri]: [{ range: context.getRange(from, to), newText: insert }] } },
      })),
    );
}
