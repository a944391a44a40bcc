// Converts the forms that a diagnostic suggests into edits, and keeps those that remove the diagnostic.
import type { GroupSyntax, SideSyntax, Statement } from '../../../grammar/ast.js';
import { listTokens } from '../../../grammar/tokenizer.js';
import { listNestedGroups, listSideGroups } from '../../../grammar/traversal.js';
import type { Diagnostic } from '../../base/diagnostic.js';
import { analyze, type Analysis, type AnalysisOptions } from './analysis.js';

/** Replaces the half-open range [`from`, `to`) with `insert`. */
export interface QuickFix {
  readonly title: string;
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

type OffsetRange = { readonly start: number; readonly end: number };

/** `diagnostic` must be one of `analysis.diagnostics`, in the analyzed file. `options` are those of `analysis`. */
export function listQuickFixes(analysis: Analysis, diagnostic: Diagnostic, options: AnalysisOptions): QuickFix[] {
  const source = analysis.file.text;
  const statement = analysis.findStatementAt(diagnostic.start);
  if (!statement) return [];
  const countMatches = (diagnostics: readonly Diagnostic[]): number =>
    diagnostics.filter(({ code, cause }) => code === diagnostic.code && cause === diagnostic.cause).length;
  return listCandidates(source, statement, diagnostic).filter(({ from, to, insert }) => {
    // A suggested form has its whitespace collapsed, so a comment in it would swallow the rest of the line.
    if (listTokens(source, from, to).some(({ kind }) => kind === 'comment')) return false;
    const { diagnostics } = analyze(source.slice(0, from) + insert + source.slice(to), options);
    const isInsideEdit = ({ file, start, end, code }: Diagnostic): boolean =>
      file === diagnostic.file && from <= start && end <= from + insert.length && code !== 'missing';
    return countMatches(diagnostics) < countMatches(analysis.diagnostics) && !diagnostics.some(isInsideEdit);
  });
}

function listCandidates(source: string, statement: Statement, diagnostic: Diagnostic): QuickFix[] {
  const { fix, code, start, end } = diagnostic;
  const createInsertion = (offset: number, text: string, separator: string): QuickFix[] => [
    { title: `Insert \`${text}\``, from: offset, to: offset, insert: text + separator },
  ];
  if (code === 'character') return [{ title: `Remove \`${source.slice(start, end)}\``, from: start, to: end, insert: '' }];
  if (code === 'misplaced-name') return createInsertion(start, 'with', ' ');
  if (fix.includes('put `|` before it')) return createInsertion(start, '|', ' ');
  if (fix.startsWith('Put `ruleset ')) {
    const offset = statement.span.start;
    const indentation = /(?<=^|\n)[ \t]*$/.exec(source.slice(0, offset))?.[0];
    const separator = indentation === undefined ? '; ' : (/\r?\n/.exec(source)?.[0] ?? '\n') + indentation;
    return listForms(fix).flatMap(form => createInsertion(offset, form, separator));
  }
  // "Write it like …" gives an example, whose values are not the user's.
  const [suggestion = ''] = /^Did you mean .*?[`"]\?|^Write `.*/.exec(fix) ?? [];
  return listForms(suggestion).flatMap(form => {
    const range = findReplacedRange(source, statement, diagnostic, form);
    return range ? { title: `Change to \`${form}\``, from: range.start, to: range.end, insert: form } : [];
  });
}

/** The code spans of `text` without their backticks, and its string literals. */
function listForms(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`|"(?:[^"\\]|\\.)*"/g)].map(([literal, code]) => code ?? literal);
}

/** A form usually replaces the marked span. Returns undefined if the range that it replaces is unknown. */
function findReplacedRange(source: string, statement: Statement, diagnostic: Diagnostic, form: string): OffsetRange | undefined {
  const { code, start, end, cause } = diagnostic;
  if (statement.kind === 'ruleset') return statement.textSpan;
  if (statement.kind === 'import') return undefined;
  if (code === 'ambiguous-with') return findEnclosingSide(statement, start)?.span;
  if (form.startsWith('"') && !form.slice(0, -1).includes('" ')) {
    const literal = listTokens(source, start, end).find(
      ({ kind, text }) => kind === 'string' && cause.toLowerCase().includes(text),
    );
    if (literal) return literal;
  }
  // These mark a whole group, of which the form is only the start.
  if (code === 'count' && / units /.test(form)) {
    const keyword = listTokens(source, start, end).find(({ text }) => /^(x|\*|\u00d7|models?)$/.test(text));
    const operand = form.slice(form.indexOf(' units ') + ' units '.length);
    const operandStart = keyword && end - source.slice(keyword.end, end).trimStart().length;
    return operandStart && source.startsWith(operand, operandStart) ? { start, end: operandStart + operand.length } : undefined;
  }
  return /^(ambiguous|unknown)-|^(count|stray-value|bad-value)$/.test(code) ? diagnostic : undefined;
}

/** The side that has an item at `offset` directly in one of its groups. */
function findEnclosingSide(statement: Statement, offset: number): SideSyntax | undefined {
  const hasItem = ({ items }: GroupSyntax): boolean => items.some(({ span }) => span.start === offset);
  const outerSides = 'left' in statement ? [statement.left, statement.right] : 'side' in statement ? [statement.side] : [];
  const innerSides = listNestedGroups(listSideGroups(statement))
    .flatMap(({ items }) => items)
    .flatMap(item => (item.kind === 'braces' ? item.options : item.kind === 'parentheses' ? [item] : []).map(({ side }) => side));
  return [...outerSides, ...innerSides].find(side => side?.groups.some(hasItem));
}
