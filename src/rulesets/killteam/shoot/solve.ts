// Solves a `vs` matchup: all of the left side's shots.
import { Distribution } from '../../../probability/distribution.js';
import type { StatementCache } from '../../api/statement-cache.js';
import type { Solution } from '../../api/solution.js';
import { getCriticalDistribution } from '../attack.js';
import { computeModelEquivalents } from '../model-equivalents.js';
import { getCurrentWounds, type KillTeamMatchup, type Operative, type Weapon } from '../profiles.js';
import { explainShooting } from './explain.js';
import { computeShootingResult, getCachedShot, type ShootingResult } from './result.js';
import { listShotsInOrder, sumOverOperatives, convolveShots, type WeaponUse } from './shooters.js';
import type { ShotResult } from './shot.js';
import { getExtraShootingMetrics } from './validate.js';

/**
 * Sums a quantity over the shots at the first target, including shots after it is incapacitated.
 * Under `optimize` the shots are dependent, so the mean is exact, but the distribution is exact only for a single shot.
 */
function sumOverFirstTarget(
  { shooters, optimalPolicies }: ShootingResult,
  { model }: Operative,
  cache: StatementCache,
  getDistribution: (shot: ShotResult, weapon: Weapon) => Distribution,
): Distribution {
  const getDefaultDistribution = ({ attack }: WeaponUse): Distribution =>
    getDistribution(getCachedShot(attack, model, cache), attack.weapon);
  if (!optimalPolicies?.length) return convolveShots(shooters, getDefaultDistribution);
  return listShotsInOrder(shooters).reduce((sum, use, shotIndex) => {
    const policies = optimalPolicies[0].shotPolicies.filter(policy => policy.shotIndex === shotIndex);
    return sum.convolve(
      Distribution.mix(
        policies.map(({ probability, shot }) => [
          probability,
          shot ? getDistribution(shot, use.attack.weapon) : getDefaultDistribution(use),
        ]),
      ),
    );
  }, Distribution.zero);
}

export function solveShooting(matchup: KillTeamMatchup, cache: StatementCache): Solution {
  const { left, right } = matchup;
  const shooting = computeShootingResult(matchup, cache);
  const { shooters, damage, slain, kill } = shooting;
  const hasNoWounds = right[0].model.wounds === undefined;
  const metrics: Record<string, Distribution> = hasNoWounds
    ? { damage }
    : slain.max > 1 || right.length > 1 || right[0].count! > 1
      ? { slain, damage }
      : { damage, slain };
  const chances: Record<string, number> = hasNoWounds ? {} : { kill };

  const extras = getExtraShootingMetrics(matchup, cache);
  const sumCriticals = (getWeight: (weapon: Weapon) => number): Distribution =>
    sumOverFirstTarget(shooting, right[0], cache, ({ attackOutcomes }, weapon) =>
      getCriticalDistribution(attackOutcomes).map(count => count * getWeight(weapon)),
    );
  if (extras.nearby) metrics.nearby = sumCriticals(({ devastatingNearby }) => devastatingNearby?.[1] ?? 0);
  if (extras.stun) chances.stun = sumCriticals(({ stun }) => (stun ? 1 : 0)).sumProbability(count => count > 0);
  if (extras.hot) metrics.damageTaken = sumOverOperatives(shooters, ({ hotDamage }) => hotDamage);
  if (extras.death) {
    const wounds = left.reduce((sum, { count = 1, model }) => sum + count * getCurrentWounds(model), 0);
    chances.death = wounds > 0 ? metrics.damageTaken.getProbability(wounds) : 0;
  }
  const modelEquivalents = computeModelEquivalents(right, shooting.casualties?.meanDamages ?? damage);
  return { metrics, chances, modelEquivalents, explain: createExplainer(matchup, shooting) };
}

/** A separate function, so that the closure retained by each sweep point does not capture the cache. */
function createExplainer(matchup: KillTeamMatchup, shooting: ShootingResult): Solution['explain'] {
  return () => explainShooting(matchup, shooting);
}
