// What a rest returns.
import type { Resource } from './creature.js';
import type { CreatureProfile, Rest } from './profiles.js';

export interface HitDice {
  readonly count: number;
  readonly sides: number;
  /** Added to each die. */
  readonly bonus: number;
}

/** Returns undefined unless the hit dice have the form `5d10` or `5d10+10`, where the constant is the total for all the dice. */
export function getHitDice({ hitDice }: CreatureProfile): HitDice | undefined {
  if (typeof hitDice !== 'object' || (hitDice.kind !== 'roll' && hitDice.kind !== '+' && hitDice.kind !== '-')) return undefined;
  const [roll, constant] = hitDice.kind === 'roll' ? [hitDice, 0] : [hitDice.left, hitDice.right];
  if (typeof roll !== 'object' || roll.kind !== 'roll' || typeof constant !== 'number') return undefined;
  const { count = 1, sides, suffixes } = roll;
  if (typeof count !== 'number' || typeof sides !== 'number' || suffixes.length > 0) return undefined;
  return { count, sides, bonus: Math.round((hitDice.kind === '-' ? -constant : constant) / count) };
}

export function getRecoveredUses({ capacity, recovery, shortRestCount = 0 }: Resource, rest: Rest): number {
  return rest === 'long' || recovery !== 'long' ? capacity : shortRestCount;
}
