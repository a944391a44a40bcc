// A player's remaining re-rolls, and the options for spending one.
import type { DicePool } from './dice-pool.js';

export const [fail, normal, critical] = [0, 1, 2];

export type RerollChoice = 'stop' | 'fail' | 'single fail' | 'normal' | 'critical';

/** Each array holds dice counts indexed by result kind: fail, normal, critical. */
export interface RerollableDice {
  /** Dice that can be re-rolled at no cost: all under Relentless, or the 1s. */
  readonly free: readonly number[];
  /** The other dice that have not been re-rolled. */
  readonly eligible: readonly number[];
  /** The eligible dice that Ceaseless can re-roll. Within a kind, only the most frequent face matters. */
  readonly ceaseless: readonly number[];
  readonly singleRerolls: number;
}

export interface RerollOption {
  readonly choice: RerollChoice;
  readonly kind: number;
  readonly remainingBudget: RerollBudget;
}

export interface RerollBudget {
  readonly id: number;
  /** Options that re-roll a fail come first, in the default policy's order. */
  readonly options: readonly RerollOption[];
}

const zeroCounts = [0, 0, 0];

function replaceCount(counts: readonly number[], kind: number, count: number): number[] {
  return [kind === 0 ? count : counts[0], kind === 1 ? count : counts[1], kind === 2 ? count : counts[2]];
}

export function classifyFace({ need, critical: criticalThreshold }: DicePool, faceValue: number): number {
  return faceValue < need ? fail : faceValue < criticalThreshold ? normal : critical;
}

export function createInitialRerollable({ singleRerolls, dice }: DicePool): RerollableDice {
  return { free: zeroCounts, eligible: zeroCounts, ceaseless: zeroCounts, singleRerolls: Math.min(singleRerolls, dice) };
}

/** Adds `dice` dice that show `faceValue`. */
export function addFaceDice(
  pool: DicePool,
  { free, eligible, ceaseless, singleRerolls }: RerollableDice,
  faceValue: number,
  dice: number,
): RerollableDice {
  const kind = classifyFace(pool, faceValue);
  if (pool.rerollsAny || (pool.rerollsOnes && faceValue === 1))
    return { free: replaceCount(free, kind, free[kind] + dice), eligible, ceaseless, singleRerolls };
  const isMostFrequent = pool.rerollsOneFace && dice > ceaseless[kind];
  return {
    free,
    eligible: replaceCount(eligible, kind, eligible[kind] + dice),
    ceaseless: isMostFrequent ? replaceCount(ceaseless, kind, dice) : ceaseless,
    singleRerolls,
  };
}

/** Interns budgets by a mixed-radix key, so that equivalent budgets are solved once. */
export class RerollBudgetCache {
  private readonly budgetByKey = new Map<number, RerollBudget>();

  constructor(private readonly dice: number) {}

  getBudget(dice: RerollableDice): RerollBudget {
    const { free, eligible, ceaseless, singleRerolls } = dice;
    const radix = this.dice + 1;
    let key = singleRerolls;
    // Eligible dice beyond the number of single re-rolls do not affect the key.
    for (let kind = fail; kind <= critical; kind++)
      key =
        ((key * radix + free[kind]) * radix + ceaseless[kind]) * radix +
        Math.min(eligible[kind] - ceaseless[kind], singleRerolls);
    let budget = this.budgetByKey.get(key);
    if (!budget) {
      const options = this.listOptions(dice);
      this.budgetByKey.set(key, (budget = { id: this.budgetByKey.size, options }));
    }
    return budget;
  }

  private listOptions({ free, eligible, ceaseless, singleRerolls }: RerollableDice): RerollOption[] {
    const options: RerollOption[] = [];
    for (let kind = fail; kind <= critical; kind++) {
      const choice = kind === fail ? 'fail' : kind === normal ? 'normal' : 'critical';
      if (free[kind] > 0) {
        options.push({
          choice,
          kind,
          remainingBudget: this.getBudget({ free: replaceCount(free, kind, free[kind] - 1), eligible, ceaseless, singleRerolls }),
        });
      } else if (eligible[kind] > 0) {
        const remainingEligible = replaceCount(eligible, kind, eligible[kind] - 1);
        if (ceaseless[kind] > 0)
          options.push({
            choice,
            kind,
            remainingBudget: this.getBudget({
              free,
              eligible: remainingEligible,
              ceaseless: replaceCount(zeroCounts, kind, ceaseless[kind] - 1),
              singleRerolls,
            }),
          });
        // If Ceaseless can re-roll this die, a single re-roll is useful only to keep Ceaseless available for another kind.
        if (
          singleRerolls === 0 ||
          (ceaseless[kind] > 0 && ceaseless[fail] + ceaseless[normal] + ceaseless[critical] === ceaseless[kind])
        )
          continue;
        const remainingBudget = this.getBudget({
          free,
          eligible: remainingEligible,
          ceaseless: replaceCount(ceaseless, kind, Math.min(ceaseless[kind], remainingEligible[kind])),
          singleRerolls: singleRerolls - 1,
        });
        options.push({ choice: kind === fail && ceaseless[kind] > 0 ? 'single fail' : choice, kind, remainingBudget });
      }
    }
    return options;
  }
}
