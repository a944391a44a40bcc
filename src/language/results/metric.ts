import type { Distribution } from '../../probability/distribution.js';
import {
  computeMeanInterval,
  computeMode,
  computePercentile,
  computeStandardDeviation,
  type Interval,
} from '../../probability/statistics.js';

export type ByOutcome = Readonly<Record<number, number>>;

/** The statistics of one quantity, such as damage. */
export interface Metric {
  readonly mean: number;
  /** The 95% confidence interval of the mean, if it is sampled. */
  readonly interval?: Interval;
  readonly stdDev: number;
  readonly median: number;
  readonly mode: number;
  /** Null if unbounded. */
  readonly min: number | null;
  readonly max: number | null;
  readonly percentiles: { readonly 25: number; readonly 50: number; readonly 75: number; readonly 95: number };
  readonly distribution: ByOutcome;
  readonly cumulativeGreaterOrEqual: ByOutcome;
  readonly cumulativeLessOrEqual: ByOutcome;
}

/** A dropped tail of up to this many outcomes is listed too, so that a small distribution has a key for every outcome. */
const maxPaddedOutcomes = 50;

/** Computes each statistic on access. */
export class LazyMetric implements Metric {
  private tables?: readonly [ByOutcome, ByOutcome, ByOutcome];

  constructor(
    readonly source: Distribution,
    private readonly runs: number | undefined,
  ) {}

  get mean(): number {
    return this.source.mean;
  }
  get interval(): Interval | undefined {
    return this.runs === undefined ? undefined : computeMeanInterval(this.mean, this.stdDev, this.runs);
  }
  get stdDev(): number {
    return computeStandardDeviation(this.source);
  }
  get median(): number {
    return computePercentile(this.source, 0.5);
  }
  get mode(): number {
    return computeMode(this.source);
  }
  get min(): number | null {
    return Number.isFinite(this.source.min) ? this.source.min : null;
  }
  get max(): number | null {
    return Number.isFinite(this.source.max) ? this.source.max : null;
  }
  get distribution(): ByOutcome {
    return this.getTables()[0];
  }
  get cumulativeGreaterOrEqual(): ByOutcome {
    return this.getTables()[1];
  }
  get cumulativeLessOrEqual(): ByOutcome {
    return this.getTables()[2];
  }

  get percentiles(): Metric['percentiles'] {
    return {
      25: computePercentile(this.source, 0.25),
      50: this.median,
      75: computePercentile(this.source, 0.75),
      95: computePercentile(this.source, 0.95),
    };
  }

  private getTables(): readonly [ByOutcome, ByOutcome, ByOutcome] {
    return (this.tables ??= tabulateDistribution(this.source));
  }

  toJSON(): Metric {
    const { mean, interval, stdDev, median, mode, min, max, percentiles } = this;
    // Not cached, so that serialising a large sweep does not retain every table.
    const [distribution, cumulativeGreaterOrEqual, cumulativeLessOrEqual] = this.tables ?? tabulateDistribution(this.source);
    return {
      mean,
      interval,
      stdDev,
      median,
      mode,
      min,
      max,
      percentiles,
      distribution,
      cumulativeGreaterOrEqual,
      cumulativeLessOrEqual,
    };
  }

  [Symbol.for('nodejs.util.inspect.custom')](): Metric {
    return this.toJSON();
  }
}

/** The underlying distribution. Presentation reads this, to avoid caching the tables of every result. */
export function getDistribution(metric: Metric): Distribution {
  return (metric as Metric & Pick<LazyMetric, 'source'>).source;
}

function tabulateDistribution(source: Distribution): [ByOutcome, ByOutcome, ByOutcome] {
  const low = source.offset - source.min <= maxPaddedOutcomes ? source.min : source.offset;
  const high = source.max - source.lastOutcome <= maxPaddedOutcomes ? source.max : source.lastOutcome;
  const [exactly, atLeast, atMost]: Record<number, number>[] = [{}, {}, {}];
  for (let outcome = low, lowerTail = 0; outcome <= high; outcome++) {
    exactly[outcome] = Math.min(1, source.getProbability(outcome));
    atMost[outcome] = outcome >= source.lastOutcome ? 1 : Math.min(1, (lowerTail += exactly[outcome]));
    atLeast[outcome] = 1;
  }
  for (let outcome = high, upperTail = 0; outcome > source.offset; outcome--)
    atLeast[outcome] = Math.min(1, (upperTail += exactly[outcome]));
  return [exactly, atLeast, atMost];
}
