// Prints the dice AST as notation that parses back to the same dice.
import { limits } from '../src/base/limits.js';
import type { Dice, DiceCall, DiceSuffix } from './ast.js';

const precedence = { '+': 1, '-': 1, '*': 2, '/': 2 };

/** The text is in parentheses if its precedence is below `minPrecedence`. */
export function formatDice(dice: Dice, minPrecedence = 0): string {
  if (typeof dice === 'number') return dice < 0 && minPrecedence > 0 ? `(${dice})` : String(dice);
  if (dice.kind === 'call') return formatCall(dice);
  if (dice.kind === 'roll') {
    const { count, sides, suffixes } = dice;
    const countText = count === undefined ? '' : typeof count === 'number' ? formatDice(count, 3) : `(${formatDice(count)})`;
    return `${countText}d${typeof sides === 'object' ? `[${sides.faces.join()}]` : sides}${suffixes.map(formatSuffix).join('')}`;
  }
  if (dice.kind === 'min' || dice.kind === 'max') return `${dice.kind}(${formatDice(dice.left)}, ${formatDice(dice.right)})`;
  const level = precedence[dice.kind];
  const text = `${formatDice(dice.left, level)}${dice.kind}${formatDice(dice.right, level + 1)}`;
  return level < minPrecedence ? `(${text})` : text;
}

/** The value of a clause. Arithmetic other than a sum of terms goes in `sum(…)`, where signs and `/` are always operators. */
export function formatDiceValue(dice: Dice): string {
  const isTerm = (term: Dice): boolean => (typeof term === 'number' ? term >= 0 : !(term.kind in precedence));
  const isSum = (sum: Dice): boolean =>
    isTerm(sum) || (typeof sum === 'object' && (sum.kind === '+' || sum.kind === '-') && isSum(sum.left) && isTerm(sum.right));
  return typeof dice === 'number' || isSum(dice) ? formatDice(dice) : `sum(${formatDice(dice)})`;
}

function formatSuffix({ name, comparison, amount }: DiceSuffix): string {
  const isImplied = comparison === (name === 'double' ? '>=' : '=');
  return `${name === 'double' ? ' double ' : name}${isImplied ? '' : comparison}${amount ?? ''}`;
}

function formatRange([low, high]: readonly [number, number]): string {
  if (low === -limits.number) return `<=${high}`;
  return high === limits.number ? `>=${low}` : low === high ? String(low) : `${low}..${high}`;
}

function formatCall({ name, operands, comparison, ranges }: DiceCall): string {
  const [first, ...rest] = operands.map(operand => formatDice(operand));
  if (name === 'vs') return `${first} vs ${rest[0]}`;
  if (name === 'if') return `if(${first} ${comparison} ${rest.join(', ')})`;
  const labelled = rest.map((text, index) => (ranges && index < ranges.length ? `${formatRange(ranges[index])}: ${text}` : text));
  return `${name}(${[first, ...labelled].join(', ')})`;
}
