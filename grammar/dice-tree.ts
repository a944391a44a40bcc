// Generic traversal of the dice AST.
import type { Dice, DiceLeaf, DiceRoll } from './ast.js';

type Expression = Dice<DiceLeaf>;

/** A copy of `dice` with `transform` applied to each direct subexpression, from left to right. */
export function mapOperands(dice: Expression, transform: (operand: Expression) => Expression): Expression {
  if (typeof dice === 'number' || dice.kind === 'name') return dice;
  if (dice.kind === 'choice') return { ...dice, options: dice.options.map(transform) };
  if (dice.kind === 'call') return { ...dice, operands: dice.operands.map(transform) };
  if (dice.kind !== 'roll') return { kind: dice.kind, left: transform(dice.left), right: transform(dice.right) };
  const transformLeaf = <T>(part: T): T =>
    (part as DiceLeaf | undefined)?.kind === 'choice' ? (transform(part as DiceLeaf) as T) : part;
  return {
    kind: 'roll',
    count: dice.count === undefined ? undefined : transform(dice.count),
    sides: transformLeaf(dice.sides),
    suffixes: dice.suffixes.map(suffix => ({ ...suffix, amount: transformLeaf(suffix.amount) })),
  };
}

/** `dice` and all its subexpressions, in pre-order. */
export function listNodes(dice: Expression): Expression[] {
  const nodes: Expression[] = [];
  const visit = (node: Expression): Expression => {
    nodes.push(node);
    return mapOperands(node, visit);
  };
  visit(dice);
  return nodes;
}

/** Every `NdS` in the expression, including those inside a rolled count. */
export function listRolls(dice: Dice): DiceRoll[] {
  return listNodes(dice).filter(node => typeof node === 'object' && node.kind === 'roll') as DiceRoll[];
}

/** Makes a plain roll such as `3d6` one value in a pool, where it would otherwise be three dice. */
export function toSingleValue(dice: Expression): Expression {
  return typeof dice === 'object' && dice.kind === 'roll' && dice.count !== undefined
    ? { kind: 'call', name: 'sum', operands: [dice] }
    : dice;
}

/** Whether the operands of `dice` form a pool of dice. */
export function isPoolCall(dice: Expression): boolean {
  return typeof dice === 'object' && dice.kind === 'call' && ['highest', 'lowest', 'sets', 'largest_set'].includes(dice.name);
}
