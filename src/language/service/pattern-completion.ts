// Prefix-matches the typed tokens against the syntax patterns of clauses.
import { getPatternText, type ClauseDefinition, type SyntaxPattern } from '../../rulesets/api/definitions.js';
import type { SourceToken } from '../../../grammar/tokenizer.js';

export interface PatternCompletion {
  readonly text: string;
  readonly definition: ClauseDefinition;
}

export interface PatternCompletions {
  /** The remainders of the clauses that the preceding tokens start. */
  readonly continuations: PatternCompletion[];
  readonly newClauses: PatternCompletion[];
  /** True if the preceding tokens are a proper prefix of a clause, and not a complete clause. */
  readonly requiresContinuation: boolean;
}

/** Converts to lower case and replaces hyphens with spaces. */
export function normalizeText(text: string): string {
  return text.toLowerCase().replaceAll('-', ' ');
}

const maxClauseTokens = 6;

/** `prefix` is the normalized word at the cursor. */
export function findPatternCompletions(
  preceding: readonly SourceToken[],
  prefix: string,
  definitions: readonly ClauseDefinition[],
): PatternCompletions {
  const tokens = preceding.slice(-3 * maxClauseTokens).filter(({ text }) => text !== '-');
  const continuations: PatternCompletion[] = [];
  let newClauses: PatternCompletion[] = [];
  let hasCompleteMatch = false;
  for (let start = Math.max(0, tokens.length - maxClauseTokens); start <= tokens.length; start++) {
    const words = tokens.slice(start).map(({ text }) => `${text} `);
    const leadingText = words.join('').replace(/\b1 s /, '1s ');
    const previous = tokens[start - 1];
    const afterValue = previous?.kind === 'value' || previous?.text === '}' || previous?.text[0] === '+';
    const completions = definitions.flatMap(definition => {
      const spellings = definition.spellings.map(pattern => expandPattern(pattern, definition, leadingText + prefix, afterValue));
      // A longer partial match takes precedence over a shorter complete match.
      hasCompleteMatch ||=
        continuations.length === 0 && spellings.some(texts => texts.some(text => `${normalizeText(text)} ` === leadingText));
      // Only the first matching pattern is offered, so that the list has no synonyms.
      const matchingTexts = spellings.map(texts => texts.filter(text => normalizeText(text).startsWith(leadingText + prefix)));
      return (matchingTexts.find(({ length }) => length > 0) ?? []).map(text => ({
        text: text.slice(leadingText.length),
        definition,
      }));
    });
    if (leadingText === '') newClauses = completions;
    else continuations.push(...completions);
  }
  return { continuations, newClauses, requiresContinuation: continuations.length > 0 && !hasCompleteMatch };
}

/** The text of a pattern before its value, or after a leading value. Qualifiers are expanded once `prefix` reaches them. */
function expandPattern(pattern: SyntaxPattern, definition: ClauseDefinition, prefix: string, afterValue: boolean): string[] {
  const type = (typeof pattern === 'string' ? undefined : pattern.values?.[0]) ?? definition.value;
  const expandSlot = (text: string, slot: string, replacements: ClauseDefinition['qualifiers']): string[] =>
    replacements && text.includes(slot)
      ? Object.values(replacements).map(([canonical]) => text.replace(slot, canonical))
      : [text];
  return expandSlot(getPatternText(pattern), '#', type?.kind === 'choice' ? type.options : undefined)
    .map(text => (afterValue ? text.replace(/^#\S* /, '') : text))
    .flatMap(text => (prefix.length >= text.indexOf('@') ? expandSlot(text, '@', definition.qualifiers) : [text]))
    .map(text => text.replace(/[ <>=:]*[#@].*/, ''))
    .filter(text => /^[a-z]/i.test(text));
}
