// Syntax highlighting from the tokenizer's output.
import { operatorKeywords, statementKeywords } from '../../../grammar/patterns.js';
import { listTokens, type SourceToken } from '../../../grammar/tokenizer.js';

export interface Highlight {
  readonly style: 'comment' | 'string' | 'keyword' | 'number';
  readonly start: number;
  readonly end: number;
}

const keywords = new Set<string>([...operatorKeywords, ...statementKeywords, '{', '|', '}']);

function getStyle(
  { kind, text, start, end }: SourceToken,
  previous?: SourceToken,
  next?: SourceToken,
): Highlight['style'] | undefined {
  if (kind === 'comment') return 'comment';
  if (kind === 'string' || kind === 'unclosed-string') return 'string';
  if (kind === 'value' || (text[0] === '+' && previous?.kind === 'value' && previous.end === start)) return 'number';
  const startsName = kind === 'word' && next?.kind === 'value' && next.start === end;
  return keywords.has(text) && !startsName ? 'keyword' : undefined;
}

/** The styled ranges of `source`, in order. */
export function listHighlights(source: string): Highlight[] {
  return listTokens(source).flatMap((token, index, tokens) => {
    const style = getStyle(token, tokens[index - 1], tokens[index + 1]);
    return style ? { style, start: token.start, end: token.end } : [];
  });
}
