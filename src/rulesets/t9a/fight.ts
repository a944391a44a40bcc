// `fights`: two units attack in Agility order with their surviving models. A Markov chain over both units' losses.
import { addScaled, allocateZeros } from '../../probability/arrays.js';
import { Distribution } from '../../probability/distribution.js';
import { getInitiativeSteps } from './agility.js';
import { countSurvivors, getBreakProbability, getStanding, hasBreakTests, type UnitStanding } from './combat-score.js';
import { listStrikes } from './formation.js';
import { computeTotalDamage, MixedUnit } from './losses.js';
import { getUnitHealth, getUnitRule, type AttackProfile, type NinthAgeMatchup, type ModelGroup } from './profiles.js';

/** The Health Points that each side has lost. */
export interface FightResult {
  readonly left: Distribution;
  readonly rightByRound: readonly Distribution[];
  readonly breakTests?: BreakTests;
}

export interface BreakTests {
  /** The left side's combat score minus the right side's, in the first round. */
  scoreDifference: Distribution;
  firstRoundWin: number;
  /** The probability that each side breaks, in each round. */
  readonly breaksByRound: { left: number; right: number }[];
}

/** The further Health Points that the enemy loses, given both sides' losses so far. Not clamped to its remaining Health Points. */
type DamageByLosses = (ownLost: number, enemyLost: number) => Distribution;
type StepDamage = Readonly<Record<'left' | 'right', DamageByLosses>>;
type LossPair = readonly [left: number, right: number];

function createDamageByLosses(
  unit: readonly ModelGroup[],
  attacks: readonly AttackProfile[],
  enemy: readonly ModelGroup[],
  isFirstRound: boolean,
): DamageByLosses {
  if (attacks.length === 0) return () => Distribution.zero;
  const mixedEnemy = enemy.length > 1 ? new MixedUnit(enemy, true) : undefined;
  // Memoised by the attacking models, since casualties in the rear ranks do not change them.
  const rowsByStrikes = new Map<string, (enemyLost: number) => Distribution>();
  const createRow = (ownLost: number): ((enemyLost: number) => Distribution) => {
    const strikes = listStrikes(unit, countSurvivors(unit, ownLost), enemy, isFirstRound).filter(({ source }) =>
      attacks.includes(source),
    );
    const key = strikes.map(({ frontCount, supportingCount }) => `${frontCount}+${supportingCount}`).join();
    if (rowsByStrikes.has(key)) return rowsByStrikes.get(key)!;
    const damages: Distribution[] = [];
    const getDamage = (enemyLost: number): Distribution =>
      mixedEnemy
        ? (damages[enemyLost] ??= mixedEnemy.applyStrikes(Distribution.constant(enemyLost), strikes).shift(-enemyLost))
        : (damages[0] ??= computeTotalDamage(strikes, enemy[0].model).clampMax(getUnitHealth(enemy, true)));
    return rowsByStrikes.set(key, getDamage).get(key)!;
  };
  const rows: ((enemyLost: number) => Distribution)[] = [];
  return (ownLost, enemyLost) => (rows[ownLost] ??= createRow(ownLost))(enemyLost);
}

/** A joint distribution of losses has its entry for a pair at index `leftLost * stride + rightLost`. */
class FightSolver {
  private readonly leftHealth: number;
  private readonly rightHealth: number;
  private readonly stride: number;
  private readonly standings: Record<'left' | 'right', UnitStanding[]> = { left: [], right: [] };

  constructor(private readonly matchup: NinthAgeMatchup) {
    this.leftHealth = getUnitHealth(matchup.left, true);
    this.rightHealth = getUnitHealth(matchup.right, true);
    this.stride = this.rightHealth + 1;
  }

  solve(): FightResult {
    const { leftHealth, stride, matchup } = this;
    const roundCount = matchup.steps.rounds ?? 1;
    const breakTests = hasBreakTests(matchup)
      ? { scoreDifference: Distribution.zero, firstRoundWin: 0, breaksByRound: [] }
      : undefined;
    let fighting = allocateZeros((leftHealth + 1) * stride);
    fighting[0] = 1;
    const broken = allocateZeros(fighting.length);
    // One side's best case is the other's worst case, so two trajectories give all four support bounds.
    let [best, worst]: LossPair[] = [
      [0, 0],
      [0, 0],
    ];
    const computeMarginal = (side: 0 | 1): Distribution => {
      const probabilities = allocateZeros(side === 0 ? leftHealth + 1 : stride);
      fighting.forEach(
        (mass, state) => (probabilities[side === 0 ? Math.floor(state / stride) : state % stride] += mass + broken[state]),
      );
      const { min, max } = Distribution.of(probabilities);
      return Distribution.of(probabilities, 0, Math.min(min, best[side], worst[side]), Math.max(max, best[side], worst[side]));
    };

    let steps: StepDamage[] = [];
    const rightByRound = Array.from({ length: roundCount }, (_, round) => {
      if (round < 2) steps = this.createSteps(round === 0);
      fighting = breakTests
        ? this.applyRoundWithBreakTests(fighting, broken, steps, round === 0, breakTests)
        : steps.reduce((joint, step) => this.applyStep(joint, step), fighting);
      for (const step of steps) [best, worst] = [this.advanceExtreme(best, step, 'max'), this.advanceExtreme(worst, step, 'min')];
      // A trajectory can end in a break, so later bounds come from the support alone.
      if (breakTests && round > 0) best = worst = this.findSupportedPair(fighting, broken);
      return computeMarginal(1);
    });
    return { left: computeMarginal(0), rightByRound, breakTests };
  }

  private findSupportedPair(fighting: Float64Array, broken: Float64Array): LossPair {
    const state = fighting.findIndex((mass, index) => mass + broken[index] > 0);
    return [Math.floor(state / this.stride), state % this.stride];
  }

  private createSteps(isFirstRound: boolean): StepDamage[] {
    const { left, right } = this.matchup;
    return getInitiativeSteps(this.matchup, isFirstRound).map(step => ({
      left: createDamageByLosses(left, step.left, right, isFirstRound),
      right: createDamageByLosses(right, step.right, left, isFirstRound),
    }));
  }

  private applyStep(joint: Float64Array, step: StepDamage): Float64Array {
    const { leftHealth, rightHealth, stride } = this;
    const next = allocateZeros(joint.length);
    for (let state = 0; state < joint.length; state++) {
      const mass = joint[state];
      if (mass === 0) continue;
      const [leftLost, rightLost] = [Math.floor(state / stride), state % stride];
      const { offset, probabilities } = step.left(leftLost, rightLost);
      step.right(rightLost, leftLost).forEach((taken, probability) => {
        const row = Math.min(leftHealth, leftLost + taken) * stride;
        for (let i = 0; i < probabilities.length; i++)
          next[row + Math.min(rightHealth, rightLost + offset + i)] += mass * probability * probabilities[i];
      });
    }
    return next;
  }

  private advanceExtreme([leftLost, rightLost]: LossPair, step: StepDamage, leftBound: 'min' | 'max'): LossPair {
    return [
      Math.min(this.leftHealth, leftLost + step.right(rightLost, leftLost)[leftBound === 'max' ? 'min' : 'max']),
      Math.min(this.rightHealth, rightLost + step.left(leftLost, rightLost)[leftBound]),
    ];
  }

  /**
   * Returns the states that are still fighting, and adds the others to `broken`. The score counts this round's losses, so the
   * states are propagated separately for each `lead`: the right side's earlier losses minus the left side's.
   */
  private applyRoundWithBreakTests(
    joint: Float64Array,
    broken: Float64Array,
    steps: readonly StepDamage[],
    isFirstRound: boolean,
    results: BreakTests,
  ): Float64Array {
    const { leftHealth, rightHealth, stride, matchup, standings } = this;
    const getChargeBonus = (side: 'left' | 'right'): number =>
      Number(isFirstRound && getUnitRule(matchup[side], 'charged') === true);
    const chargeDifference = getChargeBonus('left') - getChargeBonus('right');
    const fighting = allocateZeros(joint.length);
    const breaks = { left: 0, right: 0 };
    const differences = new Map<number, number>();
    for (let lead = -leftHealth; lead <= rightHealth; lead++) {
      const diagonal: number[] = [];
      for (let leftLost = Math.max(0, -lead); leftLost <= Math.min(leftHealth, rightHealth - lead); leftLost++)
        if (joint[leftLost * (stride + 1) + lead] > 0) diagonal.push(leftLost * (stride + 1) + lead);
      if (diagonal.length === 0) continue;
      const start = allocateZeros(joint.length);
      for (const state of diagonal) start[state] = joint[state];
      const end = steps.reduce((states, step) => this.applyStep(states, step), start);
      end.forEach((mass, state) => {
        if (mass === 0) return;
        const [leftLost, rightLost] = [Math.floor(state / stride), state % stride];
        const left = (standings.left[leftLost] ??= getStanding(matchup.left, leftLost));
        const right = (standings.right[rightLost] ??= getStanding(matchup.right, rightLost));
        const difference = rightLost - leftLost - lead + left.staticScore - right.staticScore + chargeDifference;
        if (isFirstRound) {
          differences.set(difference, (differences.get(difference) ?? 0) + mass);
          if (!left.isDestroyed && (right.isDestroyed || difference > 0)) results.firstRoundWin += mass;
        }
        if (difference === 0 || left.isDestroyed || right.isDestroyed) return;
        const brokenMass =
          mass * (difference > 0 ? getBreakProbability(right, left, difference) : getBreakProbability(left, right, -difference));
        breaks[difference > 0 ? 'right' : 'left'] += brokenMass;
        broken[state] += brokenMass;
        end[state] -= brokenMass;
      });
      addScaled(fighting, 0, end, 1);
    }
    results.breaksByRound.push(breaks);
    if (isFirstRound)
      results.scoreDifference = Distribution.mix(
        [...differences].map(([difference, mass]) => [mass, Distribution.constant(difference)]),
      );
    return fighting;
  }
}

export function solveFight(matchup: NinthAgeMatchup): FightResult {
  return new FightSolver(matchup).solve();
}
