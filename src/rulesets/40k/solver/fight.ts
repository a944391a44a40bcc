// Matchups in which both sides lose models: `fights`, and Hazardous weapons fired over several rounds.
import { partitionBy } from '../../../base/collections.js';
import { sumArray, allocateZeros } from '../../../probability/arrays.js';
import { createPointMass, type StateVector } from '../../../probability/markov-chain.js';
import { Distribution } from '../../../probability/distribution.js';
import { applyHealing, getExtremeHealedState, hasHealing } from '../allocation/healing.js';
import type { TargetUnit } from '../allocation/unit.js';
import type { Wh40kMatchup } from '../rules/profiles.js';
import { computeExtremeRound, type ExtremeStates } from './extremes.js';
import { FightSide } from './fight-side.js';
import { partitionLayers, sumColumns, sumLayers, sumRows, transposeJointStates, type Layers } from './joint-states.js';
import type { TargetContext } from './target-context.js';

/** The distributions at the end of each round. */
export interface RoundResults {
  readonly rightByRound: readonly StateVector[];
  /** The left side's failed Hazardous tests so far. */
  readonly failuresByRound?: readonly Distribution[];
}

export interface FightSolution extends RoundResults {
  readonly rightExtremes: ExtremeStates;
  readonly leftUnit: TargetUnit;
  readonly leftByRound: readonly StateVector[];
  readonly leftExtremes: ExtremeStates;
}

/** Heals `unit`, whose states index the columns of `layers`. */
function healColumns(layers: Layers, unit: TargetUnit): Layers {
  return layers.map(joint => joint.map(row => applyHealing(unit, row)));
}

function getFailureDistribution(layers: Layers): Distribution {
  const probabilities = allocateZeros(layers.length);
  layers.forEach((joint, layer) => joint.forEach(row => (probabilities[layer] += sumArray(row))));
  return Distribution.of(probabilities);
}

/** `vs` over several rounds, where failed tests remove models of `bearerUnit`. */
export function solveHazardousShooting(
  { left, steps: { rounds = 1 } }: Wh40kMatchup,
  bearerUnit: TargetUnit,
  rightContext: TargetContext,
): RoundResults {
  const shooters = new FightSide(left, bearerUnit, rightContext, false, true);
  const rightByRound: StateVector[] = [];
  const failuresByRound: Distribution[] = [];
  let layers: Layers = [[createPointMass(0, rightContext.unit.stateCount)]];
  for (let round = 0; round < rounds; round++) {
    layers = shooters.applyTurn(round > 0 ? healColumns(layers, rightContext.unit) : layers, round);
    rightByRound.push(sumRows(layers.flat()));
    failuresByRound.push(getFailureDistribution(layers));
  }
  return { rightByRound, failuresByRound };
}

/** True if the right side strikes first in `round`, given both sides' states at its start. */
function doesRightStrikeFirst(left: FightSide, leftState: number, right: FightSide, rightState: number, round: number): boolean {
  if (!right.hasFightsFirst(rightState)) return false;
  const { edition, charged } = left.targetContext;
  const hasCharged = round === 0 && (charged || left.unit.models[0].charged === true);
  return hasCharged ? !edition.chargerWinsFightsFirstTie : !left.hasFightsFirst(leftState);
}

/** Both sides strike once. `layers` is indexed by the state of `first`, and the result by that of `second`. */
function resolveExchange(first: FightSide, second: FightSide, layers: Layers, round: number): Layers {
  const applyTurns = (start: Layers, initialCounts?: readonly number[]): Layers =>
    second.applyTurn(transposeJointStates(first.applyTurn(start, round), first.unit), round, initialCounts);
  if (!second.fightsOnDeath) return applyTurns(layers);
  // Only the models slain in this round fight on death, so condition on the survivors at its start.
  const parts = partitionLayers(layers, (_, secondState) => second.unit.getSurvivorCounts(secondState).join());
  return sumLayers(Array.from(parts, ([counts, part]) => applyTurns(part, counts.split(',').map(Number))));
}

/** One round. `layers` and the result are indexed by the left side's state. */
function resolveRound(left: FightSide, right: FightSide, layers: Layers, round: number): Layers {
  const resolveLeftFirst = (part: Layers): Layers => transposeJointStates(resolveExchange(left, right, part, round), right.unit);
  if (!right.canFightFirst) return resolveLeftFirst(layers);
  const parts = partitionLayers(layers, (leftState, rightState) =>
    doesRightStrikeFirst(left, leftState, right, rightState, round),
  );
  return sumLayers(
    Array.from(parts, ([isRightFirst, part]) =>
      isRightFirst ? resolveExchange(right, left, transposeJointStates(part, left.unit), round) : resolveLeftFirst(part),
    ),
  );
}

/** The left side's marginal after the right side's attacks. Right states with the same attackers are merged, which is faster. */
function computeLastCounterattack(left: FightSide, right: FightSide, layers: Layers, round: number): StateVector {
  const rows = transposeJointStates(layers, left.unit).flatMap(joint =>
    joint.map((enemyStates, state) => ({ state, enemyStates })),
  );
  return sumRows(
    partitionBy(rows, ({ state }) => right.getAttackers(state)).map(equivalent =>
      right.applyAttacks(equivalent[0].state, sumRows(equivalent.map(({ enemyStates }) => enemyStates)), round),
    ),
  );
}

/** The final [left, right] states if `favoured` has the best possible rolls and its enemy the worst. */
function computeExtremeFight(left: FightSide, right: FightSide, rounds: number, favoured: FightSide): [number, number] {
  const sides = [left, right];
  const states: [number, number] = [0, 0];
  for (let round = 0; round < rounds; round++) {
    if (round > 0)
      sides.forEach((side, i) => (states[i] = getExtremeHealedState(side.unit, states[i], side === favoured ? 'max' : 'min')));
    const initialCounts = sides.map((side, i) => side.unit.getSurvivorCounts(states[i]));
    for (const i of doesRightStrikeFirst(left, states[0], right, states[1], round) ? [1, 0] : [0, 1]) {
      const extreme = sides[i] === favoured ? 'best' : 'worst';
      const slainCounts = sides[i]
        .getSlainFighterCounts(states[i], initialCounts[i])
        .map(({ min, max }) => (extreme === 'best' ? max : min));
      states[1 - i] = computeExtremeRound(sides[i].getAttackers(states[i], slainCounts), states[1 - i], round, extreme);
    }
  }
  return states;
}

/** `rightContext` has the right side as target, and `leftContext` the left side. */
export function solveFight(
  { steps: { rounds = 1 } }: Wh40kMatchup,
  rightContext: TargetContext,
  leftContext: TargetContext,
): FightSolution {
  const left = new FightSide(leftContext.unit.groups, leftContext.unit, rightContext, true, true);
  const right = new FightSide(rightContext.unit.groups, rightContext.unit, leftContext, true, false);
  const rightByRound: StateVector[] = [];
  const leftByRound: StateVector[] = [];
  const failuresByRound: Distribution[] = [];
  let layers: Layers = [[createPointMass(0, right.unit.stateCount)]];
  for (let round = 0; round < rounds; round++) {
    if (round > 0) {
      layers = healColumns(layers, right.unit);
      if (hasHealing(left.unit))
        layers = transposeJointStates(healColumns(transposeJointStates(layers, left.unit), left.unit), right.unit);
    }
    if (round < rounds - 1 || right.hazardousTests || right.canFightFirst || right.fightsOnDeath) {
      layers = resolveRound(left, right, layers, round);
      leftByRound.push(sumColumns(layers, left.unit));
    } else {
      layers = left.applyTurn(layers, round);
      leftByRound.push(computeLastCounterattack(left, right, layers, round));
    }
    failuresByRound.push(getFailureDistribution(layers));
    rightByRound.push(sumRows(layers.flat()));
  }
  const [leftWorst, rightBest] = computeExtremeFight(left, right, rounds, left);
  const [leftBest, rightWorst] = computeExtremeFight(left, right, rounds, right);
  return {
    rightByRound,
    failuresByRound,
    rightExtremes: [rightWorst, rightBest],
    leftUnit: left.unit,
    leftByRound,
    leftExtremes: [leftWorst, leftBest],
  };
}
