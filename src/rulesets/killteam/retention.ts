// The rules that convert dice after the roll. Attack dice and defence dice share them.
import type { Successes } from './dice-pool.js';

export interface RetentionRules {
  /** The number of fails that change to normal successes. They can then be promoted. */
  readonly failsToNormals?: number;
  /** The number of rolled normal successes that are retained as criticals. */
  readonly promotions?: number;
  /** Discards one fail to retain another as a normal success. */
  readonly failPair?: boolean;
  /** One fail is retained as a normal success, which cannot be promoted. */
  readonly retainsFail?: boolean;
  readonly punishing?: boolean;
  readonly rending?: boolean;
  readonly severe?: boolean;
}

export function hasRetentionRule(rules: RetentionRules): boolean {
  return Boolean(rules.failsToNormals || rules.promotions || rules.failPair || rules.punishing || rules.rending || rules.severe);
}

/** The successes retained from a final `roll` of `dice` dice, plus the `unrolled` ones, which only Severe can change. */
export function retainSuccesses(
  roll: Successes,
  dice: number,
  unrolled: Successes,
  rules: RetentionRules,
  obscured = false,
): Successes {
  const changedCount = Math.min(rules.failsToNormals ?? 0, dice - roll.crits - roll.normals);
  let fails = dice - roll.crits - roll.normals - changedCount;
  let normals = roll.normals + changedCount;
  let crits = roll.crits + unrolled.crits;
  const promotions = obscured ? 0 : Math.min(normals, rules.promotions ?? 0);
  const hasCritical = !obscured && crits + promotions > 0;
  const promotedCount = Math.min(normals, promotions + (rules.rending && hasCritical ? 1 : 0));
  const retainedFailCount = Math.min(fails, (rules.retainsFail ? 1 : 0) + (rules.punishing && hasCritical ? 1 : 0));
  fails -= retainedFailCount;
  crits += promotedCount;
  normals += unrolled.normals + retainedFailCount + (rules.failPair && fails >= 2 ? 1 : 0) - promotedCount;
  if (obscured) return { crits: 0, normals: Math.max(0, crits + normals - 1) };
  return rules.severe && crits === 0 && normals > 0 ? { crits: 1, normals: normals - 1 } : { crits, normals };
}
