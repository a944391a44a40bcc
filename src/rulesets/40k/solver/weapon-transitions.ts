// The sparse transition matrix of a weapon's ordinary damage, indexed by destination state. Negligible sources are omitted.
import { allocateZeros } from '../../../probability/arrays.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import type { DeferredWoundKey } from './deferred-wounds.js';
import type { AttackOperator } from './attack-operator.js';
import { pathEpsilon } from '../../../probability/error-budget.js';

export interface IncomingTransition {
  readonly from: number;
  probability: number;
  /** `probability`, split by the number of deferred Devastating Wounds. */
  readonly byDeferredCount: Float64Array;
}

/** The incoming transitions of each destination state. */
export type IncomingTransitions = readonly IncomingTransition[][];

export class WeaponTransitions {
  /** The state vector after this weapon. */
  readonly statesAfter: StateVector;
  readonly maxDeferred: number;
  private readonly cacheBySpentBits: Map<number, IncomingTransitions>[] = [];

  constructor(
    readonly operator: AttackOperator,
    private readonly statesBefore: StateVector,
    private readonly deferredKey: DeferredWoundKey,
  ) {
    this.maxDeferred = operator.isDeferred ? operator.getMaxDeferred('devastating') : 0;
    this.statesAfter = allocateZeros(statesBefore.length);
    for (const incoming of this.getTransitions(0).values())
      incoming.forEach((transitions, to) =>
        transitions.forEach(({ from, probability }) => (this.statesAfter[to] += statesBefore[from] * probability)),
      );
  }

  /** Returns the transitions, keyed by their increment to the deferred wound key. `spentBits` is a bit set. */
  getTransitions(spentBits: number): Map<number, IncomingTransitions> {
    return (this.cacheBySpentBits[spentBits] ??= this.buildTransitions(spentBits));
  }

  /** Backward pass: converts an event's probability given each state after this weapon to that given each state before it. */
  propagateBackward(later: StateVector): StateVector {
    const earlier = allocateZeros(later.length);
    for (const incoming of this.getTransitions(0).values()) {
      for (let to = 0; to < later.length; to++)
        if (later[to] > 0) for (const { from, probability } of incoming[to]) earlier[from] += probability * later[to];
    }
    return earlier;
  }

  private buildTransitions(spentBits: number): Map<number, IncomingTransitions> {
    const { operator, statesBefore, deferredKey, maxDeferred } = this;
    const byKey = new Map<number, IncomingTransitions>();
    for (let from = 0; from < statesBefore.length; from++) {
      if (statesBefore[from] <= pathEpsilon) continue;
      // Starting from the state's actual probability, not 1, lets propagation prune more of the tails.
      const start = allocateZeros(statesBefore.length).fill(statesBefore[from], from, from + 1);
      for (const branch of operator.applyBranching(start, spentBits)) {
        const { states, devastating } = branch;
        if (devastating > maxDeferred) continue;
        const key = deferredKey.getNextKey(operator, 0, branch);
        const incoming = byKey.get(key) ?? Array.from(statesBefore, (): IncomingTransition[] => []);
        byKey.set(key, incoming);
        for (let to = from; to < states.length; to++) {
          if (states[to] === 0) continue;
          const transitions = incoming[to];
          if (transitions.length === 0 || transitions[transitions.length - 1].from !== from)
            transitions.push({ from, probability: 0, byDeferredCount: allocateZeros(maxDeferred + 1) });
          transitions[transitions.length - 1].probability += states[to] / statesBefore[from];
          transitions[transitions.length - 1].byDeferredCount[devastating] += states[to] / statesBefore[from];
        }
      }
    }
    return byKey;
  }
}
