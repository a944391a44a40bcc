// Branch and bound over the actions on one target. The bounds come from a Markov decision process in which each stage may
// observe the state before it chooses, which is at least as good as any choice made in advance.
import { createPointMass, type StateVector } from '../markov-chain.js';
import { computeDotProduct, joinMasks, type Action, type TargetChain } from './problem.js';

/** A branch is pruned unless its bound exceeds the incumbent by this fraction, so that ties are not enumerated. */
const relativeTolerance = 1e-14;

export interface ActionSequence<A> {
  readonly actions: readonly A[];
  /** The expected reward. */
  readonly value: number;
}

/** Backward induction. Element i bounds the value of each state before stage i. `costs` is parallel to the stages' actions. */
export function computeValueBounds(
  { stages, rewards }: TargetChain,
  costs: readonly (readonly number[])[],
  allowsSkip: boolean,
): Float64Array[] {
  const bounds = [rewards];
  for (let stage = stages.length - 1; stage >= 0; stage--) {
    const [next] = bounds;
    const values = allowsSkip ? next.slice() : new Float64Array(next.length).fill(-Infinity);
    stages[stage].forEach(({ matrix }, actionIndex) => {
      const expectations = matrix.computeExpectations(next);
      const cost = costs[stage][actionIndex];
      for (let state = 0; state < values.length; state++) values[state] = Math.max(values[state], expectations[state] - cost);
    });
    bounds.unshift(values);
  }
  return bounds;
}

/** The best actions that use exactly the items of `mask`, which must be eligible, or the best found in `maxNodeCount` nodes. */
export function findBestActions<A extends Action>(target: TargetChain<A>, mask: number, maxNodeCount: number): ActionSequence<A> {
  const { rewards } = target;
  const stages: A[][] = [];
  for (const actions of target.stages) {
    const stageMask = mask & joinMasks(actions);
    if (stageMask !== 0) stages.push(actions.filter(action => action.mask === stageMask));
  }
  if (stages.every(({ length }) => length === 1)) {
    const actions = stages.map(([action]) => action);
    return { actions, value: computeDotProduct(computeFinalStates(target, actions), rewards) };
  }
  const bounds = computeValueBounds(
    { stages, rewards },
    stages.map(actions => actions.map(() => 0)),
    false,
  );
  let best: ActionSequence<A> = { actions: [], value: -Infinity };
  let nodeCount = 0;
  const visitNode = (path: readonly A[], vector: StateVector): void => {
    const stage = path.length;
    const branches = stages[stage].map(action => {
      const next = action.matrix.propagate(vector);
      return { action, next, bound: computeDotProduct(next, bounds[stage + 1]) };
    });
    nodeCount++;
    for (const { action, next, bound } of branches.sort((a, b) => b.bound - a.bound)) {
      if (bound * (1 - relativeTolerance) <= best.value || (nodeCount > maxNodeCount && best.value > -Infinity)) return;
      if (stage + 1 < stages.length) visitNode([...path, action], next);
      else best = { actions: [...path, action], value: bound };
    }
  };
  visitNode([], createPointMass(0, rewards.length));
  return best;
}

export function computeFinalStates({ rewards }: TargetChain, actions: readonly Action[]): StateVector {
  return actions.reduce((vector, { matrix }) => matrix.propagate(vector), createPointMass(0, rewards.length));
}
