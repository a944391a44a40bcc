import { getDistribution, type Metric } from '../language/index.js';
import type { Distribution } from '../probability/distribution.js';

/** The maximum probability of each tail that `centralRange` excludes. */
const tailProbability = 0.0005;

/** Cumulative probabilities of a metric. Short-lived, because the metric's own tables are large and stay cached. */
export class CumulativeDistribution {
  readonly distribution: Distribution;
  /** Summed from both ends, so that small tail probabilities keep their relative precision. */
  private readonly prefixSums: Float64Array;
  private readonly suffixSums: Float64Array;

  constructor(metric: Metric) {
    this.distribution = getDistribution(metric);
    const { probabilities } = this.distribution;
    const { length } = probabilities;
    [this.prefixSums, this.suffixSums] = [probabilities.slice(), probabilities.slice()];
    for (let i = 1; i < length; i++) {
      this.prefixSums[i] += this.prefixSums[i - 1];
      this.suffixSums[length - 1 - i] += this.suffixSums[length - i];
    }
  }

  getProbabilityAtMost(outcome: number): number {
    return outcome >= this.distribution.lastOutcome ? 1 : Math.min(1, this.prefixSums[outcome - this.distribution.offset] ?? 0);
  }

  getProbabilityAtLeast(outcome: number): number {
    return outcome <= this.distribution.offset ? 1 : Math.min(1, this.suffixSums[outcome - this.distribution.offset] ?? 0);
  }

  getProbabilityBetween(low: number, high: number): number {
    return low === high
      ? this.distribution.getProbability(low)
      : Math.max(0, this.getProbabilityAtMost(high) - this.getProbabilityAtMost(low - 1));
  }

  /** The first and last outcomes after trimming up to `tailProbability` from each tail. */
  get centralRange(): [number, number] {
    const { offset } = this.distribution;
    return [
      offset + this.prefixSums.findIndex(probability => probability > tailProbability),
      offset + this.suffixSums.findLastIndex(probability => probability > tailProbability),
    ];
  }
}
