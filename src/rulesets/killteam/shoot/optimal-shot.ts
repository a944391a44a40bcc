// One shooting sequence with both players choosing optimally (expectiminimax).
import type { Distribution } from '../../../probability/distribution.js';
import { getUnrolledSuccesses, listFixedAttacks, listScryVariants, type ResolvedAttack } from '../attack.js';
import { listCurseBranches, weightOutcomes, type CurseBranch } from '../curse.js';
import { retainSuccesses, type RetentionRules } from '../retention.js';
import type { Model } from '../profiles.js';
import { packSuccesses, PoolDistribution, type PoolOutcome, type Successes } from '../dice-pool.js';
import { selectBest, type Score } from '../score.js';
import type { RerollChoice } from '../reroll-budget.js';
import { RerollTree, type RerollPolicy } from '../reroll-tree.js';
import { computeDefenderScore, DamageSolver, needsDamageSearch } from './damage-solver.js';
import { createDefencePool, getDefenceDiceCount, getSaveRetentionRules, listUnrolledSaves, retainSaves } from './defence-dice.js';
import { resolveShot, type ShotResult } from './shot.js';

/** A decision at which the optimal policy differs from the default. */
export interface PolicyDeviation {
  readonly choice:
    RerollChoice | (typeof optionalRuleKeys)[number] | 'promotions' | 'retainedCriticals' | 'accurate' | 'cover' | 'defence';
  /** The attacker's dice at that decision. Undefined before the roll. */
  readonly attackDice?: Successes & { readonly fails?: number };
  /** The number of dice retained with Accurate. */
  readonly accurateCount?: number;
  readonly probability: number;
}

export interface OptimalShot extends ShotResult {
  readonly score: Score;
  readonly deviations: readonly PolicyDeviation[];
}

interface AttackPolicy extends Pick<OptimalShot, 'score' | 'deviations'> {
  readonly outcomes: readonly PoolOutcome[];
}

interface DefencePolicy extends Omit<RerollPolicy, 'outcomes'> {
  readonly saves: readonly PoolOutcome[];
  readonly declinesCover: boolean;
}

const optionalRuleKeys = ['punishing', 'rending', 'severe'] as const;

function memoizeBySuccesses<T>(compute: (successes: Successes) => T): (successes: Successes) => T {
  const cache = new Map<number, T>();
  return successes => {
    const key = packSuccesses(successes.crits, successes.normals);
    return cache.get(key) ?? cache.set(key, compute(successes)).get(key)!;
  };
}

function createDescendingRange(max: number): number[] {
  return Array.from({ length: max + 1 }, (_, i) => max - i);
}

/** Caches everything that does not depend on the target's wounds, so that it can be solved for each wound count. */
export class ShotSolver {
  private readonly attackTrees: RerollTree[] = [];
  private readonly defenceBranches: CurseBranch[][] = [];
  /** Every way to use or decline the weapon's optional rules, starting with the full set. */
  private readonly ruleSubsets: readonly RetentionRules[];
  private readonly getDamage: (successes: Successes) => (saves: Successes) => Distribution;

  constructor(
    private readonly attack: ResolvedAttack,
    private readonly target: Model,
  ) {
    const { weapon } = attack;
    const { failsToNormals, failPair, promotions = 0 } = weapon;
    this.ruleSubsets = optionalRuleKeys
      .filter(rule => weapon[rule])
      .reduce<RetentionRules[]>(
        (sets, rule) => sets.flatMap(set => [true, false].map(used => ({ ...set, [rule]: used }))),
        createDescendingRange(Math.min(promotions, attack.pool.dice)).map(count => ({
          failsToNormals,
          failPair,
          promotions: count,
        })),
      );
    const createCertainOutcome = ({ crits, normals }: Successes): PoolOutcome[] => [{ crits, normals, probability: 1 }];
    this.getDamage = memoizeBySuccesses(successes =>
      memoizeBySuccesses(
        saves => resolveShot(weapon, target, createCertainOutcome(successes), () => createCertainOutcome(saves)).damage,
      ),
    );
  }

  /** `getScore` returns the attacker's score for an amount of damage. */
  solveShot(getScore: (damage: number) => Score): OptimalShot {
    const { attack, target } = this;
    const { weapon } = attack;
    // With Resilient, the blocks with the least mean damage may not be the best for the objective.
    const solver = needsDamageSearch(weapon, target) || target.resilient ? new DamageSolver(weapon, target, getScore) : undefined;
    const getDefence = memoizeBySuccesses(successes =>
      this.solveDefence(successes.crits, saves =>
        solver ? solver.resolveDamage(successes, saves).score : computeDefenderScore(this.getDamage(successes)(saves), getScore),
      ),
    );
    const retainedSuccesses = new PoolDistribution();
    const shotDeviations: PolicyDeviation[] = [];
    let score: Score = [0, 0];
    for (const [weight, fixedAttack] of listFixedAttacks(attack)) {
      const policy = this.solveAttack(fixedAttack, getDefence);
      for (const outcome of policy.outcomes) retainedSuccesses.addOutcome(outcome, weight * outcome.probability);
      for (const deviation of policy.deviations)
        shotDeviations.push({ ...deviation, probability: weight * deviation.probability });
      score = [score[0] + weight * policy.score[0], score[1] + weight * policy.score[1]];
    }
    for (const successes of retainedSuccesses.outcomes) {
      const { declinesCover, deviations } = getDefence(successes);
      if (declinesCover) shotDeviations.push({ choice: 'cover', attackDice: successes, probability: successes.probability });
      for (const { probability } of deviations)
        shotDeviations.push({ choice: 'defence', attackDice: successes, probability: successes.probability * probability });
    }
    const shot = resolveShot(weapon, target, retainedSuccesses.outcomes, successes => getDefence(successes).saves, solver);
    return { ...shot, score, deviations: shotDeviations };
  }

  /** The attacker's best choices with a fixed number of attack dice. */
  private solveAttack(attack: ResolvedAttack, getDefence: (successes: Successes) => DefencePolicy): AttackPolicy {
    const { target } = this;
    const { weapon, pool } = attack;
    const maxUnrolled = getUnrolledSuccesses(attack, target);
    const unrolledOptions = createDescendingRange(maxUnrolled.crits).flatMap(crits => {
      const { normals } = getUnrolledSuccesses({ pool, weapon: { ...weapon, retainedCriticals: crits } }, target);
      return createDescendingRange(normals).map(count => ({ crits, normals: count }));
    });
    const candidates = unrolledOptions.map(unrolled => {
      const dice = pool.dice - unrolled.crits - unrolled.normals;
      const getRetained = memoizeBySuccesses(roll =>
        selectBest(
          this.ruleSubsets.flatMap(enabledRules =>
            (weapon.mysticScry ? listScryVariants(enabledRules) : [enabledRules]).map(rules => {
              const successes = retainSuccesses(roll, dice, unrolled, rules, target.obscured);
              const [first, second] = getDefence(successes).score;
              return { enabledRules, successes, score: [-first, -second] as const };
            }),
          ),
        ),
      );
      const tree = (this.attackTrees[dice] ??= new RerollTree({ ...pool, dice }));
      return { unrolled, dice, getRetained, ...tree.solvePolicy(roll => getRetained(roll).score) };
    });
    const { unrolled, dice, getRetained, outcomes: rolls, deviations, score } = selectBest(candidates);

    const getAttackDice = ({ crits, normals }: Successes): PolicyDeviation['attackDice'] => ({
      crits: crits + unrolled.crits,
      normals: normals + unrolled.normals,
      fails: dice - crits - normals,
    });
    const shotDeviations: PolicyDeviation[] = deviations.map(deviation => ({
      choice: deviation.choice,
      attackDice: getAttackDice(deviation),
      probability: deviation.probability,
    }));
    if (unrolled.crits < maxUnrolled.crits) shotDeviations.push({ choice: 'retainedCriticals', probability: 1 });
    if (unrolled.normals < maxUnrolled.normals)
      shotDeviations.push({ choice: 'accurate', accurateCount: unrolled.normals, probability: 1 });
    const outcomes: PoolOutcome[] = [];
    for (const roll of rolls) {
      const { enabledRules, successes } = getRetained(roll);
      outcomes.push({ ...successes, probability: roll.probability });
      for (const rule of [...optionalRuleKeys, 'promotions'] as const)
        if (enabledRules[rule] !== this.ruleSubsets[0][rule])
          shotDeviations.push({ choice: rule, attackDice: getAttackDice(roll), probability: roll.probability });
    }
    return { outcomes, score, deviations: shotDeviations };
  }

  /** `crits` is the attacker's count, and `getScore` the defender's score for its retained saves. */
  private solveDefence(crits: number, getScore: (saves: Successes) => Score): DefencePolicy {
    const { attack, target } = this;
    const dice = getDefenceDiceCount(attack.weapon, target, crits);
    const rules = getSaveRetentionRules(target);
    const candidates = listUnrolledSaves(attack.weapon, target, dice).flatMap(maxUnrolled =>
      createDescendingRange(maxUnrolled.normals).map(normals => {
        const unrolled = { crits: maxUnrolled.crits, normals };
        const rolledCount = dice - unrolled.crits - normals;
        const branches = (this.defenceBranches[rolledCount] ??= listCurseBranches(
          createDefencePool(target, rolledCount),
          attack.weapon.curseOfRot === true,
        ));
        const policies = branches.map(({ tree, cursedCount }) =>
          tree.solvePolicy(roll => getScore({ ...retainSuccesses(roll, rolledCount, unrolled, rules), cursedCount })),
        );
        const getMeanScore = (index: number): number =>
          policies.reduce((sum, { score }, i) => sum + branches[i].probability * score[index], 0);
        const rolls = policies.flatMap(({ outcomes }, i) => weightOutcomes(outcomes, branches[i]));
        return {
          score: [getMeanScore(0), getMeanScore(1)] as const,
          saves: retainSaves(rolls, rolledCount, unrolled, target),
          deviations: policies.flatMap(({ deviations }, i) =>
            deviations.map(deviation => ({ ...deviation, probability: deviation.probability * branches[i].probability })),
          ),
          declinesCover: normals < maxUnrolled.normals,
        };
      }),
    );
    return selectBest(candidates.sort((a, b) => Number(a.declinesCover) - Number(b.declinesCover)));
  }
}
