// The names that `let` accepts.
import { throwDiagnostic } from '../src/base/diagnostic.js';
import { getSpanText, type Span } from '../src/base/source.js';
import { operatorKeywords, patterns, statementKeywords } from './patterns.js';

const reservedWords = new Set<string>([...operatorKeywords, ...statementKeywords, 'versus', 'none', 'without']);
const namePattern = new RegExp(`^${patterns.name}$`, 'i');
const dicePattern = new RegExp(`^${patterns.dice}$`, 'i');

export function isName(text: string): boolean {
  return namePattern.test(text) && !dicePattern.test(text) && !reservedWords.has(text.toLowerCase());
}

/** Returns the text of `span`, or throws a `DiagnosticError` if it is not a valid name. */
export function requireName(span: Span): string {
  const name = getSpanText(span);
  if (isName(name)) return name;
  const reason = reservedWords.has(name.toLowerCase())
    ? 'is a word of the language'
    : dicePattern.test(name)
      ? 'reads as dice'
      : 'is not a name';
  const fix = 'Choose a name of letters, digits and `_` that starts with a letter, such as `heavy_bolter`.';
  return throwDiagnostic('bad-name', span, `\`${name}\` ${reason}.`, fix);
}
