// chevrotain's error messages, worded for players. Each message is the cause, a line break, and the fix.
import { EOF, type IParserErrorMessageProvider, type IToken } from 'chevrotain';
import * as T from './tokens.js';

function describeToken(token: IToken): string {
  return token.tokenType === EOF ? 'the end of the statement' : `\`${token.image}\``;
}

function describeMissingInput(actual: IToken, previous: IToken, ruleName: string): string {
  if (['factor', 'operand', 'call', 'argument', 'diceChoice'].includes(ruleName)) {
    return `Dice or a number should come before ${describeToken(actual)}.\nWrite it like \`roll 2d6+3\`.`;
  }
  if (previous.tokenType === T.OpenBrace && actual.tokenType === T.CloseBrace) {
    return 'These braces are empty.\nList the alternatives, as in `{4, 8}` or `{3..12}`.';
  }
  if (previous.tokenType === T.Pipe) return 'A step should follow `|`.\nAdd one such as `chance damage >= 3`, or remove the `|`.';
  if ([EOF, T.Equals, T.StatementLabel].includes(previous.tokenType)) {
    return `Something is missing before ${describeToken(actual)}.\nIf this continues the line above, indent it.`;
  }
  return `Something is missing between ${describeToken(previous)} and ${describeToken(actual)}.\nAdd it there. To go on in the next line, indent that line.`;
}

function describeUnexpectedToken(actual: IToken): string {
  if (actual.tokenType === T.Versus) {
    return `${describeToken(actual)} cannot stand here.\nA matchup has one \`vs\` or \`fights\`, outside \`let\` and brackets. An indented line continues the one above.`;
  }
  if (/^[<>=]/.test(actual.image))
    return `${describeToken(actual)} cannot stand here.\nAsk for a chance in a step, as in \`roll 2d6 | chance total >= 7\`.`;
  if (/^(k[hl]?|[dp][hl]|r[or]|cs|min|max)\d*$/i.test(actual.image))
    return `${describeToken(actual)} must touch its dice.\nWrite it like \`4d6kh3\`.`;
  if (actual.tokenType === T.Range) return 'A range needs braces.\nWrite it like `{3..12}`.';
  if (actual.tokenType === T.Pipe)
    return '`|` cannot stand here.\nSteps come last in a matchup or a roll, outside `let` and brackets.';
  return `${describeToken(actual)} cannot stand here.\nRemove it, or add what is missing before it.`;
}

/** The message for any error in a rule of fixed form, which marks the whole statement. Undefined for other rules. */
export function describeUsage(ruleName: string | undefined, keyword: IToken): string | undefined {
  if (ruleName === 'letHeader') return '`let` needs a name and `=`.\nWrite it like `let bolter = A2 BS3+ S4`.';
  if (ruleName !== 'textStatement') return undefined;
  const kind = keyword.image.toLowerCase();
  const example = kind === 'import' ? 'my-army.wcalc' : 'Plasma into Terminators';
  return `\`${kind}\` takes one text in quotes.\nWrite it like \`${kind} "${example}"\`, with \`\\"\` for a quote inside.`;
}

export const syntaxMessages: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ actual }) => describeUnexpectedToken(actual),
  buildNotAllInputParsedMessage: ({ firstRedundant }) => describeUnexpectedToken(firstRedundant),
  buildNoViableAltMessage: ({ actual, previous, ruleName }) => describeMissingInput(actual[0], previous, ruleName),
  buildEarlyExitMessage: ({ actual, previous, ruleName }) => describeMissingInput(actual[0], previous, ruleName),
};
