// The expected loss of weapon orders over all rounds. A loss is the distance of a metric from its maximum, so it is never
// negative, and omitting the paths below a threshold gives a lower bound.
import { allocateZeros } from '../../../probability/arrays.js';
import { computeDotProduct } from '../../../probability/assignment/problem.js';
import { createPointMass, type StateVector } from '../../../probability/markov-chain.js';
import { applyHealing, hasHealing } from '../allocation/healing.js';
import { resizeLayers } from '../allocation/state-space.js';
import { sumRows } from '../solver/joint-states.js';
import type { ActivationModel } from './activation-model.js';
import type { OrderProblem } from './order-problem.js';
import { applyWeapon, BackwardPass, resolveQueues, type Branches } from './propagation.js';

/** The part of a distribution that one activation applies to. */
type Part = readonly [model: ActivationModel, branches: Branches];

export class OrderEvaluator {
  /** The first round of the latest order: its weapons, and the branches before each and after the last. */
  private readonly prefixWeapons: number[] = [];
  private readonly prefixBranches: Branches[];
  private readonly lastRoundPasses = new Map<ActivationModel, BackwardPass>();
  /** Backward passes omit the unit's states above this. */
  private maxState = 0;

  /** `losses` is indexed by the unit's state. Terms of at most `threshold` are omitted. */
  constructor(
    private readonly problem: OrderProblem,
    private readonly losses: StateVector,
    private readonly threshold: number,
  ) {
    const model = problem.getModel(0, 0);
    this.prefixBranches = [new Map([[model.emptyCarry, createPointMass(0, model.stateCount)]])];
    const writtenOrder = [...problem.weapons.keys()];
    for (const states of this.computeRounds(writtenOrder, problem.roundCount))
      this.maxState = Math.max(
        this.maxState,
        states.findLastIndex(probability => probability > 0),
      );
    // Another order can reach somewhat further than the written one.
    this.maxState = Math.ceil(1.25 * this.maxState) + 20;
  }

  /** The loss of `order` by forward passes alone, which is fastest for unrelated orders. */
  computeLoss(order: readonly number[]): number {
    return this.sumRoundLosses(this.computeRounds(order, this.problem.roundCount));
  }

  /** The same by meet in the middle of the last round, which is fastest for many orders in lexicographic order. */
  computeLossWithSuffixes(order: readonly number[]): number {
    const { roundCount, roundWeights, counter } = this.problem;
    const middle = order.length >> 1;
    const statesByRound = this.computeRounds(order, roundCount - 1);
    let loss = 0;
    for (const [model, branches] of this.applyWeapons(order, middle, statesByRound)) {
      let pass = this.lastRoundPasses.get(model);
      if (!pass) this.lastRoundPasses.set(model, (pass = this.createBackwardPass(model, this.losses)));
      const suffix = pass.getSuffix(order, middle);
      for (const [carry, states] of branches) loss += computeDotProduct(states, pass.getLosses(suffix, carry));
      counter.addSteps(100 + branches.size * model.stateCount);
    }
    return this.sumRoundLosses(statesByRound) + roundWeights[roundCount] * loss;
  }

  /** A lower bound on the loss of every order: that of the best adaptive policy, by backward induction. */
  computeAdaptiveLoss(): number {
    const { problem, losses } = this;
    const { unit, roundCount, roundWeights } = problem;
    let laterLosses = allocateZeros(unit.stateCount);
    for (let round = roundCount - 1; round >= 0; round--) {
      const getHealedLoss = (state: number): number =>
        hasHealing(unit)
          ? computeDotProduct(applyHealing(unit, createPointMass(state, unit.stateCount)), laterLosses)
          : laterLosses[state];
      const finalLosses = losses.map((loss, state) => roundWeights[round + 1] * loss + getHealedLoss(state));
      const lossesByModel = new Map<ActivationModel, StateVector>();
      laterLosses = losses.map((_, state) => {
        if (state > (round === 0 ? 0 : this.maxState)) return 0;
        const model = problem.getModel(state, round);
        if (!lossesByModel.has(model)) lossesByModel.set(model, this.createBackwardPass(model, finalLosses).getAdaptiveLosses());
        return lossesByModel.get(model)![state];
      });
    }
    return roundWeights[0] * losses[0] + laterLosses[0];
  }

  private createBackwardPass(model: ActivationModel, unitLosses: StateVector): BackwardPass {
    const { stateCount } = this.problem.unit;
    const finalLosses = Float64Array.from({ length: model.stateCount }, (_, state) => unitLosses[state % stateCount]);
    const states = [...finalLosses.keys()].filter(state => state % stateCount <= this.maxState);
    return new BackwardPass(model, this.problem.weapons.length, finalLosses, states, this.threshold);
  }

  private sumRoundLosses(statesByRound: readonly StateVector[]): number {
    const { roundWeights } = this.problem;
    let loss = roundWeights[0] * this.losses[0];
    for (let round = 0; round < statesByRound.length; round++)
      loss += roundWeights[round + 1] * computeDotProduct(statesByRound[round], this.losses);
    return loss;
  }

  /** The unit's states after each of the first `roundCount` rounds. */
  private computeRounds(order: readonly number[], roundCount: number): StateVector[] {
    const { stateCount } = this.problem.unit;
    const statesByRound: StateVector[] = [];
    while (statesByRound.length < roundCount) {
      const parts = this.applyWeapons(order, order.length, statesByRound);
      const results = parts.map(([model, branches]) =>
        resizeLayers(resolveQueues(model, branches, this.threshold), stateCount, 1, false),
      );
      statesByRound.push(sumRows([allocateZeros(stateCount), ...results]));
    }
    return statesByRound;
  }

  /** Applies the first `count` weapons of `order` in the round that follows `statesByRound`. */
  private applyWeapons(order: readonly number[], count: number, statesByRound: readonly StateVector[]): Part[] {
    const { problem, threshold } = this;
    const round = statesByRound.length;
    if (round === 0) return [[problem.getModel(0, 0), this.applyFirstWeapons(order, count)]];
    const startsByModel = new Map<ActivationModel, StateVector>();
    const start = applyHealing(problem.unit, statesByRound[round - 1]);
    for (let state = 0; state < start.length; state++) {
      if (start[state] <= threshold) continue;
      const model = problem.getModel(state, round);
      (startsByModel.get(model) ?? startsByModel.set(model, allocateZeros(model.stateCount)).get(model)!)[state] = start[state];
    }
    return Array.from(startsByModel, ([model, states]) => {
      let branches: Branches = new Map([[model.emptyCarry, states]]);
      for (let index = 0, usedMask = 0; index < count; usedMask |= 1 << order[index++])
        branches = applyWeapon(model, branches, order[index], usedMask, threshold);
      return [model, branches];
    });
  }

  /** The first round reuses the prefix that `order` has in common with the previous order. */
  private applyFirstWeapons(order: readonly number[], count: number): Branches {
    const { prefixWeapons, prefixBranches } = this;
    for (let index = 0, usedMask = 0; index < count; usedMask |= 1 << order[index++]) {
      if (prefixWeapons[index] === order[index]) continue;
      const branches = applyWeapon(this.problem.getModel(0, 0), prefixBranches[index], order[index], usedMask, this.threshold);
      prefixWeapons.length = index;
      prefixWeapons.push(order[index]);
      prefixBranches[index + 1] = branches;
    }
    return prefixBranches[count];
  }
}
