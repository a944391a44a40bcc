// Searches over weapon orders: an exhaustive one that proves its result, and a local search with a bound for larger problems.
import { LimitExceededError } from '../../../probability/arrays.js';
import { errorBudget, stateEpsilon } from '../../../probability/error-budget.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import { factorial, visitPermutations } from '../../../probability/permutations.js';
import { OrderEvaluator } from './order-evaluator.js';
import type { OrderProblem } from './order-problem.js';

/** The exhaustive search is skipped if the estimate for its first pass exceeds this. */
const maxExhaustiveSteps = 120_000_000;
/** A single round of up to `maxSmallWeaponCount` weapons has this higher limit. */
const maxSmallExhaustiveSteps = 1_000_000_000;
const maxSmallWeaponCount = 9;
/** The local search restarts until it has taken this many steps, or `maxRestartCount` times. */
const localSearchSteps = 18_000_000;
const maxRestartCount = 20;
/** The bound uses the lowest threshold whose estimate is within this. */
const boundSteps = 70_000_000;
/** A computation is aborted at this multiple of its step limit. */
const abortFactor = 5;
/** The thresholds of the passes before the exact one. They affect only the speed, because each pass gives lower bounds. */
const screeningThresholds = [2e-6, 5e-8, 1e-10];
/** This many orders go straight to the exact pass. */
const maxUnscreenedOrders = 6;
const localSearchThreshold = 1e-7;
/** A last climb at this threshold separates orders that differ by less than the error of the local search. */
const refinementThreshold = 1e-11;
/** A higher threshold gives a looser bound in fewer steps. */
const boundThresholds = [1e-7, 1e-6, 1e-5, 1e-4];

/** Moves one weapon at a time to its best position, until no move lowers the loss. */
function climbByInsertion(start: readonly number[], evaluateOrder: (order: readonly number[]) => number): void {
  let [order, loss] = [start, evaluateOrder(start)];
  for (let weapon = 0, failureCount = 0; failureCount < order.length; weapon = (weapon + 1) % order.length, failureCount++) {
    const others = order.filter(other => other !== weapon);
    for (let position = 0; position <= others.length; position++) {
      const candidate = others.toSpliced(position, 0, weapon);
      const candidateLoss = evaluateOrder(candidate);
      if (candidateLoss < loss - errorBudget) [order, loss, failureCount] = [candidate, candidateLoss, 0];
    }
  }
}

/** Reverses a segment of `order` that depends on `restart`, so that the search is deterministic. */
function perturbOrder(order: readonly number[], restart: number): number[] {
  const length = Math.min(order.length, 4 + ((3 * restart) % Math.max(1, order.length - 3)));
  const start = restart % (order.length - length + 1);
  return order.toSpliced(start, length, ...order.slice(start, start + length).reverse());
}

/** Minimises one loss. */
export class OrderSearch {
  private readonly exactEvaluator: OrderEvaluator;
  /** Scales the thresholds down where the written order is near either end of the range of losses. */
  private readonly thresholdScale: number;
  private bestLoss: number;
  /** The best order that has been evaluated exactly. */
  bestOrder: readonly number[];

  /** `losses` is indexed by the unit's state. */
  constructor(
    private readonly problem: OrderProblem,
    private readonly losses: StateVector,
    initialOrder: readonly number[],
  ) {
    this.exactEvaluator = new OrderEvaluator(problem, losses, stateEpsilon);
    this.bestOrder = initialOrder;
    this.bestLoss = this.exactEvaluator.computeLoss(initialOrder);
    this.thresholdScale = Math.max(1e-9, (2 * Math.min(this.bestLoss, losses[0] - this.bestLoss)) / losses[0]);
  }

  private get exhaustiveStepLimit(): number {
    const { roundCount, weapons } = this.problem;
    return roundCount === 1 && weapons.length <= maxSmallWeaponCount ? maxSmallExhaustiveSteps : maxExhaustiveSteps;
  }

  /** The mean steps for applying one weapon at `threshold`. An evaluator applies each once a round when it is created. */
  private measureWeaponSteps(threshold: number): number {
    const { counter, roundCount, weapons } = this.problem;
    const stepsBefore = counter.steps;
    this.createEvaluator(threshold);
    return (counter.steps - stepsBefore) / (weapons.length * roundCount);
  }

  /** True if the exhaustive search is expected to fit its step limit. The cost model is fitted to step counts. */
  isExhaustiveAffordable(): boolean {
    const { orderCount, roundCount, weapons } = this.problem;
    const { length } = weapons;
    const halfCount = Math.min(orderCount, factorial(length) / factorial(length >> 1));
    const productCount = 3 * halfCount + orderCount * (0.3 + (roundCount - 1) * length);
    return this.measureWeaponSteps(screeningThresholds[0]) * productCount <= this.exhaustiveStepLimit;
  }

  /**
   * Returns those of `orders`, by default all distinct ones, that have the lowest loss. Each pass discards the orders whose lower
   * bound exceeds the best exact loss. Returns undefined if `hasStepLimit` is true and the limit is exceeded.
   */
  findOptimalOrders(orders: readonly number[][] | undefined, hasStepLimit: boolean): readonly number[][] | undefined {
    return this.runWithinLimit(hasStepLimit ? abortFactor * this.exhaustiveStepLimit : Infinity, () => {
      let remaining = orders;
      let orderCount = orders?.length ?? this.problem.orderCount;
      for (const threshold of screeningThresholds) {
        if (orderCount <= maxUnscreenedOrders) break;
        remaining = this.screenOrders(remaining, this.createEvaluator(threshold));
        // Orders that a pass cannot separate are usually tied.
        if (remaining.length > 0.9 * orderCount) break;
        orderCount = remaining.length;
      }
      return remaining?.length === 1 ? remaining : this.screenOrders(remaining, this.exactEvaluator);
    });
  }

  private screenOrders(orders: readonly number[][] | undefined, evaluator: OrderEvaluator): number[][] {
    const { length } = this.problem.weapons;
    const visitOrders = (visit: (order: readonly number[], index: number) => void): void => {
      let index = 0;
      if (orders) orders.forEach(visit);
      else visitPermutations(this.problem.successorMasks, order => visit(order, index++));
    };
    const lowerBounds = new Float64Array(orders?.length ?? this.problem.orderCount);
    const sharesSuffixes = orders === undefined || orders.length > factorial(length) / factorial(length >> 1);
    let [lowestBound, lowestOrder] = [Infinity, this.bestOrder];
    visitOrders((order, index) => {
      lowerBounds[index] = sharesSuffixes ? evaluator.computeLossWithSuffixes(order) : evaluator.computeLoss(order);
      if (lowerBounds[index] < lowestBound) [lowestBound, lowestOrder] = [lowerBounds[index], [...order]];
    });
    this.updateBestOrder(lowestOrder);
    const maxLoss = this.bestLoss + errorBudget * Math.max(1, this.bestLoss / 10);
    const remaining: number[][] = [];
    visitOrders((order, index) => lowerBounds[index] <= maxLoss && remaining.push([...order]));
    return remaining;
  }

  /** Iterated local search: hill climbing from `bestOrder`, restarted from the best order so far with a segment reversed. */
  improveLocally(): void {
    this.searchLocally(localSearchThreshold, maxRestartCount);
    this.searchLocally(refinementThreshold, 0);
  }

  private searchLocally(threshold: number, restartCount: number): void {
    const { counter } = this.problem;
    const lastStep = counter.steps + localSearchSteps;
    const evaluator = this.createEvaluator(threshold);
    let best = { order: this.bestOrder, loss: Infinity };
    const evaluateOrder = (order: readonly number[]): number => {
      const loss = evaluator.computeLoss(order);
      if (loss < best.loss - errorBudget) best = { order, loss };
      return loss;
    };
    this.runWithinLimit((restartCount > 0 ? abortFactor : 1) * localSearchSteps, () => {
      climbByInsertion(best.order, evaluateOrder);
      for (let restart = 0; restart < restartCount && counter.steps < lastStep; restart++)
        climbByInsertion(perturbOrder(best.order, restart), evaluateOrder);
    });
    this.updateBestOrder(best.order);
  }

  /** A loss that no order is below. It is 0 if the adaptive policy takes too many steps. */
  computeLowerBound(): number {
    const { modelCount, roundCount, weapons } = this.problem;
    const productCount = weapons.length * 2 ** (weapons.length - 1) * (1 + (roundCount - 1) * modelCount);
    const estimateSteps = (threshold: number): number => 1.5 * productCount * this.measureWeaponSteps(threshold);
    const threshold = boundThresholds.find(candidate => estimateSteps(candidate) <= boundSteps) ?? boundThresholds.at(-1)!;
    const maxSteps = abortFactor * boundSteps;
    if (estimateSteps(threshold) > maxSteps) return 0;
    return this.runWithinLimit(maxSteps, () => this.createEvaluator(threshold).computeAdaptiveLoss()) ?? 0;
  }

  private createEvaluator(threshold: number): OrderEvaluator {
    return new OrderEvaluator(this.problem, this.losses, threshold * this.thresholdScale);
  }

  private updateBestOrder(order: readonly number[]): void {
    const loss = this.exactEvaluator.computeLoss(order);
    if (loss < this.bestLoss) [this.bestOrder, this.bestLoss] = [order, loss];
  }

  /** Returns undefined if `compute` takes more than `maxSteps`. */
  private runWithinLimit<T>(maxSteps: number, compute: () => T): T | undefined {
    const { counter } = this.problem;
    counter.maxSteps = counter.steps + maxSteps;
    try {
      return compute();
    } catch (error) {
      if (error instanceof LimitExceededError && counter.steps > counter.maxSteps) return undefined;
      throw error;
    } finally {
      counter.maxSteps = Infinity;
    }
  }
}
