// Histogram binning: trims the tails of a distribution and groups the remaining outcomes into equal-width bins.
import type { CumulativeDistribution } from './cumulative-distribution.js';

export interface Bin {
  /** The inclusive range of outcomes in the bin. */
  readonly low: number;
  readonly high: number;
  readonly chance: number;
  /** P(X >= low) and P(X <= high). */
  readonly atLeast: number;
  readonly atMost: number;
}

function computeGcd(a: number, b: number): number {
  return b === 0 ? a : computeGcd(b, a % b);
}

/** Returns the GCD of the gaps between possible outcomes. Bin widths are multiples of it, to avoid aliasing. */
function computeStride({ distribution }: CumulativeDistribution, low: number, high: number): number {
  let stride = 0;
  for (let outcome = low + 1; outcome <= high && stride !== 1; outcome++)
    if (distribution.getProbability(outcome) > 0) stride = computeGcd(outcome - low, stride);
  return stride || 1;
}

/** Returns the smallest of 1, 2, 5, 10, 20 … that is at least `size`. */
export function roundUpStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, size)));
  return power * [1, 2, 5, 10].find(factor => power * factor >= size)!;
}

/** Returns at most about `maxBinCount` bins, each spanning `width` outcomes. */
export function createBins(cumulative: CumulativeDistribution, maxBinCount: number): { bins: Bin[]; width: number } {
  const [first, last] = cumulative.centralRange;
  const stride = computeStride(cumulative, first, last);
  const width = stride * roundUpStep(((last - first) / stride + 1) / maxBinCount);
  const bins: Bin[] = [];
  const start = first - ((((Math.floor(first / stride) * stride) % width) + width) % width);
  for (let binStart = start; binStart <= last; binStart += width) {
    const low = Math.max(binStart, cumulative.distribution.min);
    const high = Math.min(binStart + width - stride, cumulative.distribution.max);
    const chance = cumulative.getProbabilityBetween(low, binStart + width - 1);
    bins.push({
      low,
      high,
      chance,
      atLeast: cumulative.getProbabilityAtLeast(low),
      atMost: cumulative.getProbabilityAtMost(high),
    });
  }
  return { bins, width };
}
