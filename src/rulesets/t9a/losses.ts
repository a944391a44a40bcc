// The Health Points that a unit loses to a list of strikes.
import { createPointMass, MarkovChain, applyTransitions, type StateVector } from '../../probability/markov-chain.js';
import { Distribution } from '../../probability/distribution.js';
import { computeAttackDamage, getWoundDamage, resolveAttack } from './attack.js';
import { computeAttackCount, listFullStrikes, type Strike } from './formation.js';
import {
  getTotalHealth,
  getUnitHealth,
  type AttackProfile,
  type Model,
  type NinthAgeMatchup,
  type ModelGroup,
} from './profiles.js';

/** The compound distribution of damage to one kind of model, not clamped to the target's Health Points. */
export function computeTotalDamage(strikes: readonly Strike[], target: Model): Distribution {
  return strikes.reduce(
    (sum, strike) => sum.convolve(computeAttackDamage(strike.attack, target).compound(computeAttackCount(strike))),
    Distribution.zero,
  );
}

/** The Health Points that the right side of `vs` has lost after each round. */
export function computeLossesByRound({ left, right, steps: { rounds = 1 } }: NinthAgeMatchup): Distribution[] {
  const health = getUnitHealth(right, false);
  const mixedUnit = right.length > 1 ? new MixedUnit(right, false) : undefined;
  const createRound = (isFirstRound: boolean): ((lost: Distribution) => Distribution) => {
    const strikes = listFullStrikes(left, right, isFirstRound);
    if (mixedUnit) return lost => mixedUnit.applyStrikes(lost, strikes);
    const damage = computeTotalDamage(strikes, right[0].model).clampMax(health);
    return lost => lost.convolve(damage).clampMax(health);
  };
  const lost = [createRound(true)(Distribution.zero)];
  const applyLaterRound = rounds > 1 ? createRound(false) : undefined;
  while (lost.length < rounds) lost.push(applyLaterRound!(lost[lost.length - 1]));
  return lost;
}

type AddTransition = (nextLost: number, probability: number) => void;

interface AttackOperator {
  readonly chain: MarkovChain;
  /** For each state, the lowest and highest state after one attack. */
  readonly successors: Readonly<Record<'min' | 'max', readonly number[]>>;
}

/**
 * A unit of several groups, as a Markov chain over the Health Points lost. Each hit is resolved against the first surviving
 * group, and excess damage carries over to the next.
 */
export class MixedUnit {
  private readonly health: number;
  private readonly groupEnds: number[] = [];
  private readonly operators = new Map<string, AttackOperator>();

  constructor(
    private readonly groups: readonly ModelGroup[],
    isFight: boolean,
  ) {
    for (const group of groups) this.groupEnds.push((this.groupEnds.at(-1) ?? 0) + getTotalHealth(group, isFight));
    this.health = this.groupEnds.at(-1)!;
  }

  applyStrikes(lost: Distribution, strikes: readonly Strike[]): Distribution {
    let states: StateVector = createPointMass(lost.offset, this.health + 1);
    states.set(lost.probabilities, lost.offset);
    let { min, max } = lost;
    for (const strike of strikes) {
      const key = JSON.stringify(strike.attack);
      if (!this.operators.has(key)) this.operators.set(key, this.createOperator(strike.attack));
      const { chain, successors } = this.operators.get(key)!;
      const attackCount = computeAttackCount(strike);
      const followExtreme = (state: number, end: 'min' | 'max'): number => {
        for (let i = 0; i < attackCount[end] && successors[end][state] !== state; i++) state = successors[end][state];
        return state;
      };
      states = applyTransitions(chain, states, attackCount);
      // The greedy bounds cover states that underflow. Carry-over is not monotonic, so the support can exceed them.
      min = Math.min(
        followExtreme(min, 'min'),
        states.findIndex(probability => probability > 0),
      );
      max = Math.max(
        followExtreme(max, 'max'),
        states.findLastIndex(probability => probability > 0),
      );
    }
    return Distribution.of(states, 0, min, max);
  }

  private createOperator(attack: AttackProfile): AttackOperator {
    const { health, groups, groupEnds } = this;
    const resultsByGroup = groups.map(({ model }) => {
      // Stomp Attacks cannot hit a larger model.
      const isImmune = attack.specialAttack === 'stomp' && (model.height ?? 'standard') !== 'standard';
      const getHitDamage = (unsaved: number): Distribution =>
        getWoundDamage(attack, model).compound(Distribution.binomial(1, isImmune ? 0 : unsaved));
      return resolveAttack(attack, model).hitResults.map(({ probability, firstUnsaved, secondUnsaved }) => ({
        probability,
        first: getHitDamage(firstUnsaved),
        second: getHitDamage(secondUnsaved),
      }));
    });
    const getResults = (lost: number): (typeof resultsByGroup)[number] => resultsByGroup[groupEnds.findIndex(end => end > lost)];
    const addDamage = (start: number, damage: Distribution, weight: number, add: AddTransition): void => {
      if (weight > 0) damage.forEach((points, probability) => add(Math.min(start + points, health), weight * probability));
    };
    const successors = { min: [] as number[], max: [] as number[] };
    const chain = new MarkovChain(health + 1, (lost, addTransition) => {
      const row = new Map<number, number>();
      const addToRow: AddTransition = (nextLost, probability) => row.set(nextLost, (row.get(nextLost) ?? 0) + probability);
      if (lost === health) addToRow(lost, 1);
      else
        getResults(lost).forEach(({ probability, first }, resultIndex) =>
          // The second hit of Fury is resolved against the first group that survives the first hit.
          addDamage(lost, first, probability, (afterFirst, weight) =>
            addDamage(
              afterFirst,
              afterFirst < health ? getResults(afterFirst)[resultIndex].second : Distribution.zero,
              weight,
              addToRow,
            ),
          ),
        );
      row.forEach((probability, nextLost) => addTransition(nextLost, probability));
      successors.min.push(Math.min(...row.keys()));
      successors.max.push(Math.max(...row.keys()));
    });
    return { chain, successors };
  }
}
