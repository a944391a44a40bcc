// Splits a generated script into its definitions without parsing them, so that an import of a whole faction costs only what is used.
import type { LetStatement } from '../../grammar/ast.js';
import { parse } from '../../grammar/parse.js';
import { getDataSourceHeader } from '../base/data-sources.js';
import { DiagnosticCollector } from '../base/diagnostic.js';
import type { SourceFile } from '../base/source.js';

export interface UnparsedDefinition {
  readonly name: string;
  /** Parses the statement on the first call. */
  getStatement(): LetStatement;
}

/**
 * `file.text` must have the layout of `writeScript`: a preamble with the `ruleset` line, then only comments and `let` statements,
 * each with a distinct lower-case name at the start of a line.
 */
export function splitGeneratedScript(file: SourceFile): { preamble: SourceFile; definitions: UnparsedDefinition[] } {
  const [preamble, ...texts] = file.text.split(/^(?=let )/m);
  const header = getDataSourceHeader(preamble);
  const definitions = texts.map((text): UnparsedDefinition => {
    let statement: LetStatement | undefined;
    const parseStatement = (): LetStatement => {
      const diagnostics = new DiagnosticCollector();
      const [parsed] = parse({ name: file.name, text: header + text }, diagnostics);
      diagnostics.throwIfAny();
      return parsed as LetStatement;
    };
    return { name: text.split(' ', 2)[1], getStatement: () => (statement ??= parseStatement()) };
  });
  return { preamble: { name: file.name, text: preamble }, definitions };
}
