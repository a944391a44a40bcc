// A Markov decision process over re-rolling a pool's dice one at a time, solved by backward induction.
import { allocateZeros } from '../../probability/arrays.js';
import { computeD6Probabilities } from '../shared/d6.js';
import { computeBinomialTable, PoolDistribution, type PoolOutcome, type DicePool, type Successes } from './dice-pool.js';
import { isBetterScore, type Score } from './score.js';
import {
  RerollBudgetCache,
  createInitialRerollable,
  critical,
  fail,
  classifyFace,
  normal,
  addFaceDice,
} from './reroll-budget.js';
import type { RerollBudget, RerollChoice, RerollableDice } from './reroll-budget.js';

export interface RerollPolicy {
  readonly score: Score;
  /** The distribution of final rolls. */
  readonly outcomes: readonly PoolOutcome[];
  /** The positions at which the policy first deviates from the default. */
  readonly deviations: readonly (PoolOutcome & { readonly choice: RerollChoice })[];
}

const stopAction = -1;

export class RerollTree {
  // Indexed by position, in reverse topological order (successors first). A roll is encoded as `crits * radix + normals`.
  private readonly rolls: number[] = [];
  private readonly budgets: RerollBudget[] = [];
  /** For each option of each position, the three successors: after a fail, a normal success and a critical. */
  private readonly successors: number[] = [];
  private readonly successorOffsets: number[] = [];
  /** Indexed by budget id and roll: the position plus 1, or 0 if not yet created. */
  private readonly positionIndex: Int32Array[] = [];
  private readonly initialProbabilities = new Map<number, number>();
  private readonly kindProbabilities: readonly number[];
  private readonly radix: number;
  /** What one die of each kind adds to an encoded roll. */
  private readonly rollIncrements: readonly number[];

  /** No die of the first roll shows `excludedFace`, which is below 6. */
  constructor(pool: DicePool, excludedFace = 0) {
    const d6 = computeD6Probabilities({ need: pool.need, critical: pool.critical });
    this.kindProbabilities = [d6.fail, d6.normal, d6.critical];
    this.radix = pool.dice + 1;
    this.rollIncrements = [0, 1, this.radix];
    const budgets = new RerollBudgetCache(pool.dice);
    const faceTables = [1, 2, 3, 4, 5, 6].map(face =>
      computeBinomialTable(pool.dice, 1 / (7 - face - Number(face < excludedFace))),
    );
    const enumerateRolls = (face: number, dice: number, roll: number, rerollable: RerollableDice, probability: number): void => {
      if (dice === 0) {
        const position = this.internPosition(budgets.getBudget(rerollable), roll);
        return void this.initialProbabilities.set(position, (this.initialProbabilities.get(position) ?? 0) + probability);
      }
      if (face === excludedFace) return enumerateRolls(face + 1, dice, roll, rerollable, probability);
      for (let faceCount = face === 6 ? dice : 0; faceCount <= dice; faceCount++) {
        const rollIncrement = faceCount * this.rollIncrements[classifyFace(pool, face)];
        enumerateRolls(
          face + 1,
          dice - faceCount,
          roll + rollIncrement,
          addFaceDice(pool, rerollable, face, faceCount),
          probability * faceTables[face - 1][dice][faceCount],
        );
      }
    };
    enumerateRolls(1, pool.dice, 0, createInitialRerollable(pool), 1);
  }

  private internPosition(budget: RerollBudget, roll: number): number {
    const { rollIncrements, kindProbabilities } = this;
    const positionIndex = (this.positionIndex[budget.id] ??= new Int32Array(this.radix ** 2));
    if (positionIndex[roll] > 0) return positionIndex[roll] - 1;
    const successors = [];
    for (const { kind, remainingBudget } of budget.options) {
      // A kind that no face produces has probability 0 and reuses the successor of a fail.
      for (let resultKind = fail; resultKind <= critical; resultKind++)
        successors.push(
          this.internPosition(
            remainingBudget,
            roll - rollIncrements[kind] + (kindProbabilities[resultKind] > 0 ? rollIncrements[resultKind] : 0),
          ),
        );
    }
    this.successorOffsets.push(this.successors.length);
    for (const position of successors) this.successors.push(position);
    this.budgets.push(budget);
    return (positionIndex[roll] = this.rolls.push(roll)) - 1;
  }

  private getSuccesses(position: number): Successes {
    return { crits: Math.floor(this.rolls[position] / this.radix), normals: this.rolls[position] % this.radix };
  }

  /** Returns the policy with the highest expected score, given each final roll's score. Ties go to the default policy. */
  solvePolicy(getScore: (roll: Successes) => Score): RerollPolicy {
    const { rolls, successors, kindProbabilities } = this;
    const finalScores: Score[] = [];
    const [primaryScores, secondaryScores] = [allocateZeros(rolls.length), allocateZeros(rolls.length)];
    const getExpectedScore = (scores: Float64Array, offset: number): number =>
      kindProbabilities[fail] * scores[successors[offset]] +
      kindProbabilities[normal] * scores[successors[offset + 1]] +
      kindProbabilities[critical] * scores[successors[offset + 2]];
    const chosenOptions = [];
    for (let position = 0; position < rolls.length; position++) {
      const { options } = this.budgets[position];
      const final = (finalScores[rolls[position]] ??= getScore(this.getSuccesses(position)));
      let best = stopAction,
        bestPrimary = final[0],
        bestSecondary = final[1];
      for (let optionIndex = 0; optionIndex < options.length; optionIndex++) {
        const primary = getExpectedScore(primaryScores, this.successorOffsets[position] + 3 * optionIndex);
        const secondary = getExpectedScore(secondaryScores, this.successorOffsets[position] + 3 * optionIndex);
        const isDefault = optionIndex === 0 && options[0].kind === fail;
        if (
          isDefault
            ? isBetterScore(bestPrimary, bestSecondary, primary, secondary)
            : !isBetterScore(primary, secondary, bestPrimary, bestSecondary)
        )
          continue;
        best = optionIndex;
        bestPrimary = primary;
        bestSecondary = secondary;
      }
      primaryScores[position] = bestPrimary;
      secondaryScores[position] = bestSecondary;
      chosenOptions.push(best);
    }
    const score: [number, number] = [0, 0];
    this.initialProbabilities.forEach((probability, position) => {
      score[0] += probability * primaryScores[position];
      score[1] += probability * secondaryScores[position];
    });
    return { score, ...this.propagatePolicy(chosenOptions) };
  }

  private propagatePolicy(chosenOptions: readonly number[]): Omit<RerollPolicy, 'score'> {
    const { successors, kindProbabilities } = this;
    const [positionMass, defaultPathMass] = [allocateZeros(chosenOptions.length), allocateZeros(chosenOptions.length)];
    this.initialProbabilities.forEach(
      (probability, position) => (positionMass[position] = defaultPathMass[position] = probability),
    );
    const outcomes = new PoolDistribution();
    const deviations = [];
    for (let position = chosenOptions.length - 1; position >= 0; position--) {
      if (positionMass[position] === 0) continue;
      const [{ options }, optionIndex] = [this.budgets[position], chosenOptions[position]];
      const isDefault = optionIndex === (options[0]?.kind === fail ? 0 : stopAction);
      if (!isDefault && defaultPathMass[position] > 0)
        deviations.push({
          ...this.getSuccesses(position),
          probability: defaultPathMass[position],
          choice: optionIndex === stopAction ? 'stop' : options[optionIndex].choice,
        });
      if (optionIndex === stopAction) outcomes.addOutcome(this.getSuccesses(position), positionMass[position]);
      for (let resultKind = fail; resultKind <= critical && optionIndex !== stopAction; resultKind++) {
        const successor = successors[this.successorOffsets[position] + 3 * optionIndex + resultKind];
        positionMass[successor] += kindProbabilities[resultKind] * positionMass[position];
        if (isDefault) defaultPathMass[successor] += kindProbabilities[resultKind] * defaultPathMass[position];
      }
    }
    return { outcomes: outcomes.outcomes, deviations };
  }
}
