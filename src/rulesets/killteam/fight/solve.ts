// Solves a `fights` matchup.
import type { Distribution } from '../../../probability/distribution.js';
import type { Solution } from '../../api/solution.js';
import { getCriticalDistribution, computeRetainedSuccesses } from '../attack.js';
import { computeModelEquivalents } from '../model-equivalents.js';
import { getCurrentWounds, type KillTeamMatchup, type Weapon } from '../profiles.js';
import { computeFightResult } from './result.js';
import { getExtraFightMetrics } from './validate.js';
import { explainFight } from './explain.js';
import { resolveAttackAtWounds } from './fighter.js';

export function solveFight(matchup: KillTeamMatchup): Solution {
  const result = computeFightResult(matchup);
  const metrics: Record<string, Distribution> = { damage: result.damage, damageTaken: result.damageTaken };
  const chances: Record<string, number> = { kill: result.kill, death: result.death };
  const { nearby, stun } = getExtraFightMetrics(matchup);
  if (nearby || stun) {
    const [{ model, attacks }] = matchup.left;
    const weapon: Weapon = attacks[0];
    const crits = getCriticalDistribution(
      computeRetainedSuccesses(
        resolveAttackAtWounds(weapon, model, getCurrentWounds(model)),
        undefined,
        matchup.right[0].attacks[0]?.curseOfRot,
      ),
    );
    if (nearby) metrics.nearby = crits.map(count => count * weapon.devastatingNearby![1]);
    if (stun) chances.stun = crits.sumProbability(count => count > 0);
  }
  const modelEquivalents = computeModelEquivalents(matchup.right, result.damage);
  return { metrics, chances, modelEquivalents, explain: () => explainFight(matchup, result) };
}
