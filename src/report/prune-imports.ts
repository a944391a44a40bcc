// Dead-code elimination for imports, so that a report discloses only the definitions that its script uses.
import type { Statement } from '../../grammar/ast.js';
import { listTokens } from '../../grammar/tokenizer.js';
import { getDataSourceHeader } from '../base/data-sources.js';
import type { Span } from '../base/source.js';
import { analyze } from '../language/service/analysis.js';
import { createEmbeddedResolver, parseStatements, type PortableScript } from './portable-script.js';

/** The main script's statements and the `let` statements reachable from them, by breadth-first search over name references. */
function findReachableStatements({ source, imports }: PortableScript): Statement[] {
  const { script, references } = analyze(source, { resolve: createEmbeddedResolver(imports) });
  const dependencies = new Map<Statement, Statement[]>(references.map(({ statement }) => [statement, []]));
  for (const { statement, definition } of references) dependencies.get(statement)!.push(definition);
  const reachable = new Set(script.statements);
  for (const statement of reachable) for (const definition of dependencies.get(statement) ?? []) reachable.add(definition);
  return [...reachable];
}

/** Reduces each import to its reachable `let` statements and its `ruleset` and `import` lines, without comments other than data sources. */
export function pruneImports({ source, imports }: PortableScript): PortableScript {
  if (imports.length === 0) return { source, imports };
  const getSpanKey = (fileName: string | undefined, { start }: Span): string => `${start} ${fileName}`;
  const reachableKeys = new Set(findReachableStatements({ source, imports }).map(({ span }) => getSpanKey(span.file.name, span)));

  const sources = new Map(imports.map(({ name, source }) => [name, source]));
  const prunedSources = new Map<string, string>();
  const pruneFile = (name: string): string => {
    if (!prunedSources.has(name)) {
      // The placeholder ends the recursion on an import cycle.
      prunedSources.set(name, '');
      const statements = parseStatements(sources.get(name)!).filter(statement => isRequired(statement, name));
      const body = statements.map(({ span }) => `${stripComments(span)}\n`).join('');
      prunedSources.set(name, body && getDataSourceHeader(sources.get(name)!) + body);
    }
    return prunedSources.get(name)!;
  };
  const isRequired = (statement: Statement, fileName: string): boolean => {
    if (statement.kind === 'let') return reachableKeys.has(getSpanKey(fileName, statement.span));
    if (statement.kind === 'import') return !sources.has(statement.text) || pruneFile(statement.text) !== '';
    return statement.kind === 'ruleset';
  };

  const directImports = parseStatements(source).flatMap(statement => (statement.kind === 'import' ? statement.text : []));
  for (const name of directImports) if (sources.has(name)) pruneFile(name);
  const retainedNames = [...sources.keys()].filter(name => prunedSources.get(name) || directImports.includes(name));
  return { source, imports: retainedNames.map(name => ({ name, source: prunedSources.get(name)! })) };
}

/** Also removes the lines that contained only a comment. */
function stripComments({ file: { text }, start, end }: Span): string {
  const tokens = listTokens(text, start, end).filter(({ kind }) => kind !== 'comment');
  return tokens
    .map(
      (token, index) =>
        text.slice(tokens[index - 1]?.end ?? start, token.start).replace(/^.*\n/s, '\n') + text.slice(token.start, token.end),
    )
    .join('');
}
