import { expect, test } from 'vitest';
import { Distribution } from '../../src/probability/distribution.js';
import { Random, Sampler } from '../../src/probability/random.js';

/** Reference implementation of sfc32, using BigInt. */
function* sfc32(a, b, c, counter) {
  const truncateToUint32 = value => value & 0xffffffffn;
  for (;;) {
    const sum = truncateToUint32(a + b + counter++);
    [a, b, c] = [b ^ (b >> 9n), truncateToUint32(c + (c << 3n)), truncateToUint32(((c << 21n) | (c >> 11n)) + sum)];
    yield Number(sum >> 2n);
  }
}

test('a seed and a stream give the draws of sfc32', () => {
  const [random, reference] = [new Random(4_000_000_000, 3), sfc32(0x2545f491n, 4_000_000_000n, 3n, 1n)];
  for (let i = 0; i < 20; i++) reference.next();
  for (let i = 0; i < 1000; i++) expect(random.next()).toBe(reference.next().value);
});

test('the first rolls of neighbouring seeds and streams are fair', () => {
  const counts = Array(20).fill(0);
  for (let i = 0; i < 40_000; i++) counts[new Random(i % 200, Math.floor(i / 200)).roll(20) - 1]++;
  // The 99.9th percentile of chi-squared with 19 degrees of freedom.
  expect(counts.reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0)).toBeLessThan(43.8);
});

test('a sampler shares the draws out by chance, in order, and skips what cannot happen', () => {
  const sampler = new Sampler(Distribution.of(Float64Array.of(0.25, 0, 0.5, 0.25), 3));
  const draws = [0, 2 ** 28 - 1, 2 ** 28, 3 * 2 ** 28 - 1, 3 * 2 ** 28, 2 ** 30 - 1];
  expect(draws.map(draw => sampler.sampleOutcome(draw))).toEqual([3, 3, 5, 5, 6, 6]);
});
