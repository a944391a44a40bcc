// The formatter. It rewrites only the whitespace between tokens, and verifies that the output has the same AST as the input.
import type { Item, Script, Statement } from '../../../grammar/ast.js';
import { hasTabBefore, isBracketed } from '../../../grammar/item-layout.js';
import { parseScript } from '../../../grammar/parse.js';
import { patterns } from '../../../grammar/patterns.js';
import { listTokens, type SourceToken } from '../../../grammar/tokenizer.js';
import { DiagnosticCollector } from '../../base/diagnostic.js';
import { getSpanText, type SourceFile } from '../../base/source.js';

interface LayoutToken {
  readonly kind: SourceToken['kind'];
  readonly start: number;
  readonly text: string;
  /** The whitespace before the token in the input. */
  readonly inputGap: string;
  /** The line terminators that are kept from `inputGap`: at most two, which is one blank line. */
  readonly lineBreaks: readonly string[];
  /** The whitespace before the token in the output. */
  gap: string;
}

interface StatementLayout {
  readonly statement: Statement;
  /** Includes the comments between its first and last token. */
  readonly tokens: readonly LayoutToken[];
}

/** Returns the whitespace between `previous` and `token`, which are on one line. */
type SpacingRule = (token: LayoutToken, previous: LayoutToken, beforePrevious?: LayoutToken) => string;

const newlinePattern = new RegExp(patterns.newline, 'g');
const indentUnit = '  ';
const commentGap = '  ';
const isOpeningBracket = ({ text }: LayoutToken): boolean => /^[({[]$/.test(text);
const isClosingBracket = ({ text }: LayoutToken): boolean => /^[)}\]]$/.test(text);

/** A tab is kept, because it separates the cells of a pasted row. */
const getCollapsedSpacing: SpacingRule = ({ inputGap }) => (inputGap.includes('\t') ? '\t' : inputGap && ' ');

const getStandardSpacing: SpacingRule = (token, previous, beforePrevious) => {
  if (token.kind === 'comment') return commentGap;
  if (isOpeningBracket(previous) || isClosingBracket(token) || /^[,;]$/.test(token.text)) return '';
  if (previous.kind === 'string' && token.text === ':') return '';
  if (beforePrevious?.kind === 'string' && previous.text === ':') return ' ';
  if (token.text === '=' || previous.text === '=' || /^let$/i.test(previous.text)) return token.inputGap && ' ';
  if (/^[,;|]$/.test(previous.text) || token.text === '|') return ' ';
  return getCollapsedSpacing(token, previous);
};

/** Throws a `WcalcError` if `file` has a syntax error. */
export function formatScript(file: SourceFile): string {
  const diagnostics = new DiagnosticCollector();
  const script = parseScript(file, diagnostics);
  diagnostics.throwIfAny();

  const tokens = createLayoutTokens(file.text);
  if (tokens.length === 0) return '';
  const layouts = groupByStatement(tokens, script.statements);
  layouts.forEach(layOutStatement);
  alignHeaders(layouts, tokens);
  alignComments(layouts, tokens);
  const output = joinTokens(tokens) + (file.text.match(newlinePattern)?.at(-1) ?? '\n');

  if (serializeScript(parseScript({ text: output })) !== serializeScript(script))
    throw new Error(`${file.name ?? 'input'}: The formatted script would parse differently, so it was not formatted.`);
  return output;
}

/** Each gap is initialized for a token outside a statement, or at the start of one. */
function createLayoutTokens(source: string): LayoutToken[] {
  const tokens: LayoutToken[] = [];
  let previousEnd = 0;
  for (const { kind, start, end } of listTokens(source)) {
    const inputGap = source.slice(previousEnd, start);
    const lineBreaks = inputGap.match(newlinePattern)?.slice(0, 2) ?? [];
    const token = { kind, start, text: source.slice(start, end).trimEnd(), inputGap, lineBreaks, gap: '' };
    if (tokens.length > 0) token.gap = lineBreaks.join('') || getStandardSpacing(token, tokens.at(-1)!);
    tokens.push(token);
    previousEnd = end;
  }
  return tokens;
}

function groupByStatement(tokens: readonly LayoutToken[], statements: readonly Statement[]): StatementLayout[] {
  let endIndex = 0;
  return statements.map(statement => {
    while (tokens[endIndex].start < statement.span.start) endIndex++;
    const startIndex = endIndex;
    while (endIndex < tokens.length && tokens[endIndex].start < statement.span.end) endIndex++;
    return { statement, tokens: tokens.slice(startIndex, endIndex) };
  });
}

function joinTokens(tokens: readonly LayoutToken[]): string {
  return tokens.map(({ gap, text }, index) => (index > 0 ? gap + text : text)).join('');
}

/** Adjacency is significant, as in `1 ,000`, so this applies the first spacing rule that preserves the statement's AST, or none. */
function layOutStatement({ statement, tokens }: StatementLayout): void {
  const expectedAst = serializeAst([statement]);
  const headerLength = getHeaderLength({ statement, tokens });
  for (const getSpacing of [getStandardSpacing, getCollapsedSpacing]) {
    let depth = 0;
    tokens.forEach((token, index) => {
      if (isClosingBracket(token)) depth--;
      const indent = indentUnit.repeat(isClosingBracket(token) ? depth : Math.max(1, depth));
      if (isOpeningBracket(token)) depth++;
      if (index === 0) return;
      const bordersEquals = statement.kind === 'let' && (index === headerLength || index === headerLength + 1);
      const spacing = getSpacing(token, tokens[index - 1], tokens[index - 2]) || (bordersEquals ? ' ' : '');
      token.gap = token.lineBreaks.length > 0 ? token.lineBreaks.join('') + indent : spacing;
    });
    if (serializeAst(parseScript({ text: joinTokens(tokens) }).statements) === expectedAst) return;
  }
  for (const token of tokens.slice(1)) token.gap = token.inputGap;
}

/** The number of tokens in `let NAME` or `"Label":`, or 0 if the statement has neither. */
function getHeaderLength({ statement, tokens }: StatementLayout): number {
  if (statement.kind === 'let') return tokens.findIndex(({ text }) => text === '=');
  return 'label' in statement && statement.label !== undefined ? 2 : 0;
}

/** A token to align, and the text before it on its line. Consecutive cells with the same `blockKey` share a column. */
interface AlignmentCell {
  readonly token: LayoutToken;
  readonly prefix: string;
  readonly blockKey: string;
}

function alignCells(cells: readonly AlignmentCell[], minGap: string): void {
  const widths = new Map<string, number>();
  for (const { prefix, blockKey } of cells) widths.set(blockKey, Math.max(widths.get(blockKey) ?? 0, prefix.length));
  for (const { token, prefix, blockKey } of cells) token.gap = ' '.repeat(widths.get(blockKey)! - prefix.length) + minGap;
}

/** Aligns the `=` of consecutive definitions, and the text after the labels of consecutive questions. */
function alignHeaders(layouts: readonly StatementLayout[], allTokens: readonly LayoutToken[]): void {
  const cells: AlignmentCell[] = [];
  const layoutsByFirstToken = new Map(layouts.map(layout => [layout.tokens[0], layout]));
  let blockIndex = 0;
  for (const firstToken of allTokens) {
    if (firstToken.lineBreaks.length > 1) blockIndex++;
    const layout = layoutsByFirstToken.get(firstToken);
    if (!layout || (firstToken.lineBreaks.length === 0 && firstToken !== allTokens[0])) continue;
    const headerLength = getHeaderLength(layout);
    const token = layout.tokens[headerLength];
    const prefix = joinTokens(layout.tokens.slice(0, headerLength));
    if (headerLength === 0 || token.kind === 'comment' || (prefix + token.gap).match(newlinePattern)) blockIndex++;
    else cells.push({ token, prefix, blockKey: `${blockIndex} ${layout.statement.kind === 'let'}` });
  }
  alignCells(cells, ' ');
}

/** Aligns the comments that follow statements on consecutive lines. */
function alignComments(layouts: readonly StatementLayout[], allTokens: readonly LayoutToken[]): void {
  const cells: AlignmentCell[] = [];
  const lastTokens = new Set(layouts.map(({ tokens }) => tokens.at(-1)));
  let linePrefix = '';
  let blockIndex = 0;
  allTokens.forEach((token, index) => {
    const previous = allTokens[index - 1];
    if (token.lineBreaks.length > 1 || (token.lineBreaks.length > 0 && previous !== cells.at(-1)?.token)) blockIndex++;
    if (token.kind === 'comment' && token.lineBreaks.length === 0 && lastTokens.has(previous))
      cells.push({ token, prefix: linePrefix, blockKey: String(blockIndex) });
    const lines = (token.gap + token.text).split(newlinePattern);
    linePrefix = lines.length > 1 ? lines.at(-1)! : linePrefix + lines[0];
  });
  alignCells(cells, commentGap);
}

/** The AST with what the binder reads from the source in place of its spans: each item's layout, and each roll's name. */
function serializeAst(statements: readonly Statement[]): string {
  const addLayout = (item: Item, index: number): unknown => [item, isBracketed(item), index > 0 && hasTabBefore(item)];
  return JSON.stringify(statements, (key, value) => {
    if (/^span$|Span$/.test(key)) return undefined;
    if (key === 'items') return value.map(addLayout);
    return value?.kind === 'name' ? getSpanText(value.span) : value;
  });
}

function serializeScript({ statements, comments }: Script): string {
  return [serializeAst(statements), ...comments.map(span => getSpanText(span).trimEnd())].join('\n');
}
