// Compares with @yipe/dice, from source text to a full distribution. Its caches are disabled, because wcalc has none.
import { DiceQuery, parse, pmfCache, setCachingEnabled } from '@yipe/dice';
import { evaluate } from '../src/index.js';
import { measureLibrary } from './interfaces.js';
import { printHeader, printRow, measureWarmMs } from './timing.js';
import { dndAttacks } from './workloads.js';

const attack = '(d20 > d20 + 8 AC 16) * (2d6 + 5) crit (4d6 + 5)';

const comparisonCases: [name: string, source: string, peerMean: () => number][] = [
  ['D&D attacks', dndAttacks, () => new DiceQuery(Array(3).fill(parse(attack))).combined.mean()],
  ['roll 100d6', 'roll 100d6', () => parse('100d6').mean()],
  // The peer's parser returns a mean of 0 for 1000d6, so 300d6 is used.
  ['roll 300d6', 'roll 300d6', () => parse('300d6').mean()],
];

export function compareWithPeer(): void {
  setCachingEnabled(false);
  printHeader(['Work', 'wcalc, ms', '@yipe/dice, ms', 'Times as fast']);
  for (const [name, source, computePeerMean] of comparisonCases) {
    const [{ mean }] = Object.values(evaluate(source).results[0].metrics);
    if (Math.abs(mean - computePeerMean()) > 1e-6 * mean)
      throw new Error(`${name}: the means are ${mean} and ${computePeerMean()}.`);
    const wcalcMs = measureLibrary(source);
    const peerMs = measureWarmMs(() => {
      pmfCache.clear();
      return computePeerMean();
    });
    printRow([name, wcalcMs, peerMs, peerMs / wcalcMs]);
  }
}
