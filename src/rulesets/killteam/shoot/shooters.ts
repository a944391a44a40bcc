// The left side's shots. Hot can injure or incapacitate a shooter, which changes its later shots.
import { Distribution } from '../../../probability/distribution.js';
import { resolveAttack, getHotDamage, type ResolvedAttack } from '../attack.js';
import { isInjured, getCurrentWounds, type Operative, type Weapon } from '../profiles.js';

export interface WeaponUse {
  readonly attack: ResolvedAttack;
  readonly round: number;
}

/** One possible sequence of an operative's shots. */
interface ShotScenario {
  readonly probability: number;
  readonly uses: readonly WeaponUse[];
  /** The wounds lost to Hot in this scenario. */
  readonly hotDamage: Distribution;
}

export interface ShooterGroup {
  readonly count: number;
  readonly scenarios: readonly ShotScenario[];
}

export function createShooterGroup({ count = 1, model, attacks: weapons }: Operative, rounds: number): ShooterGroup {
  const wounds = getCurrentWounds(model);
  const attackCache: ResolvedAttack[] = [];
  const getAttack = (index: number, injured: boolean): ResolvedAttack =>
    (attackCache[2 * index + Number(injured)] ??= resolveAttack(weapons[index], model, injured ? -1 : 0));
  const getHealthState = (hotDamage: number): string =>
    hotDamage >= wounds ? 'incapacitated' : isInjured(model, wounds - hotDamage) ? 'injured' : 'uninjured';

  const extendScenario = ({ probability, uses, hotDamage }: ShotScenario, index: number, round: number): ShotScenario[] => {
    const isCertain = getHealthState(hotDamage.min) === getHealthState(hotDamage.max);
    const scenarios = [];
    for (const state of isCertain ? [getHealthState(hotDamage.min)] : ['uninjured', 'injured', 'incapacitated']) {
      const isInState = (points: number): boolean => getHealthState(points) === state;
      const eventProbability = isCertain ? 1 : hotDamage.sumProbability(isInState);
      if (eventProbability === 0) continue;
      const before = isCertain ? hotDamage : hotDamage.conditionOn(isInState);
      const attack = state === 'incapacitated' ? undefined : getAttack(index, state === 'injured');
      scenarios.push({
        probability: probability * eventProbability,
        uses: attack ? [...uses, { attack, round }] : uses,
        hotDamage: attack?.weapon.hot ? before.convolve(getHotDamage(attack)).clampMax(wounds) : before,
      });
    }
    return scenarios;
  };

  let scenarios: ShotScenario[] = [{ probability: 1, uses: [], hotDamage: Distribution.zero }];
  for (let round = 0; round < rounds; round++) {
    for (let index = 0; index < weapons.length; index++) {
      if (round >= getUseCount(weapons[index], rounds)) continue;
      scenarios =
        scenarios.length === 1
          ? extendScenario(scenarios[0], index, round)
          : scenarios.flatMap(scenario => extendScenario(scenario, index, round));
    }
  }
  return { count, scenarios };
}

export function getUseCount({ limited = Infinity }: Weapon, rounds: number): number {
  return Math.min(limited, rounds);
}

/** The distribution of a quantity summed over all operatives, given its distribution in each scenario. */
export function sumOverOperatives(
  side: readonly ShooterGroup[],
  getDistribution: (scenario: ShotScenario) => Distribution,
): Distribution {
  let sum = Distribution.zero;
  for (const { count, scenarios } of side) {
    const perOperative =
      scenarios.length === 1
        ? getDistribution(scenarios[0])
        : Distribution.mix(scenarios.map(scenario => [scenario.probability, getDistribution(scenario)]));
    sum = sum.convolve(perOperative.convolvePower(count));
  }
  return sum;
}

/** The distribution of a quantity summed over all shots, clamped to `maxValue`. */
export function convolveShots(
  side: readonly ShooterGroup[],
  getDistribution: (use: WeaponUse) => Distribution,
  maxValue = Infinity,
): Distribution {
  return sumOverOperatives(side, ({ uses }) => {
    let sum = Distribution.zero;
    for (const use of uses) sum = sum.convolve(getDistribution(use)).clampMax(maxValue);
    return sum;
  }).clampMax(maxValue);
}

/** All shots in chronological order. Requires exactly one scenario for each operative. */
export function listShotsInOrder(side: readonly ShooterGroup[]): WeaponUse[] {
  return side
    .flatMap(({ count, scenarios: [{ uses }] }) => new Array<readonly WeaponUse[]>(count).fill(uses).flat())
    .sort((a, b) => a.round - b.round);
}
