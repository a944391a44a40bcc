// Decides whether interactive input is ready to run, or needs another line.
import { parse } from '../../../grammar/parse.js';
import { operatorKeywords } from '../../../grammar/patterns.js';
import { listTokens } from '../../../grammar/tokenizer.js';

export type InputStatus =
  { readonly status: 'complete' | 'invalid' } | { readonly status: 'incomplete'; readonly indent: string };

const continuationTokens = new Set<string>([...operatorKeywords, 'versus', '|', '=']);

/** Checks syntax only. `indent` is the indentation with which the next line continues the input. */
export function getInputStatus(source: string): InputStatus {
  const errorCodes = new Set<string>();
  parse({ text: source }, { add: ({ code }) => errorCodes.add(code) });
  if (errorCodes.size === 0) return { status: 'complete' };
  const lastToken = listTokens(source).findLast(({ kind }) => kind !== 'comment');
  if (lastToken?.kind === 'unclosed-string' && lastToken.text.startsWith('"""')) return { status: 'incomplete', indent: '' };
  const isIncomplete = errorCodes.has('unclosed') || continuationTokens.has(lastToken?.text ?? '');
  return isIncomplete ? { status: 'incomplete', indent: '  ' } : { status: 'invalid' };
}
