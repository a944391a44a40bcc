import { expect, test } from 'vitest';
import { createRandom } from '../../support/scripts.js';
import { evaluateKillTeam, createRandomProfile, createRandomWeapon, formatProfile } from './random-operatives.js';

const seeds = Array.from({ length: 30 }, (_, seed) => seed);
const tolerance = 1e-11;

test.each(seeds)('the re-roll rules keep their order, seed %i', seed => {
  const random = createRandom(seed);
  const baseWeapon = {
    ...createRandomWeapon(random, 8),
    balanced: undefined,
    ceaseless: undefined,
    ones: undefined,
    relentless: undefined,
  };
  // If a critical deals less damage than a normal success, a re-roll can do worse than retaining the fail with Punishing.
  baseWeapon.dmg.sort();
  const target = formatProfile(createRandomProfile(random));
  const getMeanDamage = rules => evaluateKillTeam(`${formatProfile(baseWeapon)} ${rules} vs ${target}`).metrics.damage.mean;
  const order = [
    ['relentless', 'ceaseless balanced'],
    ['ceaseless balanced', 'ceaseless'],
    ['ceaseless balanced', 'balanced'],
    ['ceaseless balanced', 'reroll 1s balanced'],
    ['ceaseless', 'reroll 1s'],
    ['reroll 1s', ''],
    ['balanced', ''],
  ];
  for (const [better, worse] of order)
    expect(getMeanDamage(better), `${better} against ${worse}`).toBeGreaterThan(getMeanDamage(worse) - tolerance);
});

test.each(seeds)('the optimal policy is never worse than the default where the defender has no choice, seed %i', seed => {
  const random = createRandom(100 + seed);
  const target = { ...createRandomProfile(random), cover: undefined, rerollSaves: undefined, saveOnes: undefined };
  const source = `${random.between(1, 2)} x ${formatProfile(createRandomWeapon(random, 6))} vs ${formatProfile(target)}`;
  const [baseline, forKill, forDamage] = ['', '| optimize kill', '| optimize damage'].map(step =>
    evaluateKillTeam(`${source} ${step}`),
  );
  for (const other of [baseline, forDamage]) expect(forKill.chances.kill).toBeGreaterThan(other.chances.kill - tolerance);
  for (const other of [baseline, forKill])
    expect(forDamage.metrics.damage.mean).toBeGreaterThan(other.metrics.damage.mean - tolerance);
  expect(forKill.answers[0].value).toBeCloseTo(forKill.chances.kill - baseline.chances.kill, 11);
});

test.each(seeds)('in a fight, best does at least as well as any other strategy, seed %i', seed => {
  const random = createRandom(200 + seed);
  const [left, right] = [0, 1].map(() => formatProfile({ ...createRandomWeapon(random, 6), ...createRandomProfile(random) }));
  const getKillAdvantage = (own, other) => {
    const { kill, death } = evaluateKillTeam(`${left} strategy ${own} fights ${right} strategy ${other}`).chances;
    return kill - death;
  };
  const fixed = random.pick(['best', 'strike', 'parry']);
  for (const other of ['strike', 'parry']) {
    expect(getKillAdvantage('best', fixed)).toBeGreaterThan(getKillAdvantage(other, fixed) - tolerance);
    expect(getKillAdvantage(fixed, 'best')).toBeLessThan(getKillAdvantage(fixed, other) + tolerance);
  }
});

test.each(seeds)('the printed matchup gives the same result, seed %i', seed => {
  const random = createRandom(300 + seed);
  const extras = ['heavy (dash only) dashed', 'blast', 'torrent 1"', '2" devastating 1', 'range 8"', 'limited 1', 'hot', 'stun'];
  const optionalClauses = [
    ...extras,
    'seek light',
    'assist',
    'injured',
    '1 wound lost',
    '+1 to hit',
    '-1 attacks',
    '+1 damage',
    '90 pts',
  ];
  const createWeaponSource = () =>
    `${formatProfile(createRandomWeapon(random, 4))}, ${optionalClauses.filter(() => random.sometimes(0.3)).join(', ')}`;
  const createProfileSource = () => formatProfile(createRandomProfile(random));
  const first = evaluateKillTeam(
    seed % 2
      ? `${createWeaponSource()} W9 vs ${createProfileSource()} | rounds 2`
      : `${createWeaponSource()} ${createProfileSource()} fights ${createWeaponSource()} ${createProfileSource()}`,
  );
  expect(JSON.stringify(evaluateKillTeam(first.matchup))).toBe(JSON.stringify(first));
});
