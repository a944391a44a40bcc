// The explanation of a result: the rolls and per-stage means needed to verify it by hand.
import { hasScope } from '../conditions/scope.js';
import { formatDice } from '../../../../grammar/dice-format.js';
import { describeD6 } from '../../shared/d6.js';
import { hasWeapon } from '../../api/matchup.js';
import { StatementCache } from '../../api/statement-cache.js';
import type { Explanation, Table } from '../../api/solution.js';
import { formatPercent, getCommonRolls } from '../../shared/explanation-text.js';
import type { AttackingUnit } from '../solver/activation.js';
import { getAttackRoundProbabilities, mixStatesOverCharge } from '../solver/charge.js';
import { getFeelNoPainFailureProbability } from '../rules/damage.js';
import type { Edition } from '../rules/edition.js';
import { getTargetContext, type TargetContext } from '../solver/target-context.js';
import { createBearerUnit } from '../solver/hazardous.js';
import { findInactiveRules } from './inactive-rules.js';
import { dependsOnModelCount, hasFightsFirst, hasHazardousWeapon, rollsAttacks, type Wh40kMatchup } from '../rules/profiles.js';
import { createAttackingUnits, getChargeProbability, solveRounds } from '../solver/rounds.js';
import { stageNames, computeStageMeans, sumStageMeans, type StageMeans } from './stage-means.js';
import type { TargetUnit } from '../allocation/unit.js';
import { singleRerollBits, substitutionBits, type ResolvedAttack } from '../rules/resolved-attack.js';
import { meanEpsilon } from '../../../probability/error-budget.js';
import { hasHealing } from '../allocation/healing.js';
import { findInactiveUnitRules } from './inactive-unit-rules.js';

/** `meanWoundsLost` excludes overkill. `precomputed` holds the fields that the solver has already calculated. */
export function buildExplanation(
  matchup: Wh40kMatchup,
  edition: Edition,
  meanWoundsLost: number,
  precomputed: Explanation,
): Explanation {
  const { left, right, kind } = matchup;
  const targetContext = getTargetContext(left, right, matchup, edition, new StatementCache());
  const { unit } = targetContext;
  const activations = createAttackingUnits(left, targetContext);
  const rounds = kind === 'vs' ? (matchup.steps.rounds ?? 1) : 1;
  const attackRoundProbabilities = getAttackRoundProbabilities(matchup, matchup.steps.rounds ?? 1);
  const meanLaterRounds = attackRoundProbabilities.reduce(
    (sum, probability, count) => sum + probability * Math.max(0, count - 1),
    0,
  );
  const computeRoundStages = (round: number): StageMeans =>
    computeStageMeans(
      activations.map(attackers => attackers.getActivation(0, round).resolvedAttacks),
      targetContext,
    );
  const stages = sumStageMeans([
    sumStageMeans([computeRoundStages(0)], 1 - attackRoundProbabilities[0]),
    ...(rounds > 1 ? [sumStageMeans([computeRoundStages(1)], meanLaterRounds)] : []),
  ]);

  const resolvedAttacks = activations.flatMap((attackers: AttackingUnit) => attackers.getActivation(0, 0).resolvedAttacks);
  const rolledAttacks = resolvedAttacks.filter(({ context }) => rollsAttacks(context.weapon));
  const rolls = rolledAttacks.map(attack => describeRolls(attack, unit));
  const isMultiRoundFight = kind === 'fights' && (matchup.steps.rounds ?? 1) > 1;
  const canRightStrikeFirst = kind === 'fights' && right.some(({ model }) => hasFightsFirst(model));
  const bearerUnit = createBearerUnit(matchup, edition);
  return {
    ...precomputed,
    stages,
    rolls: getCommonRolls(rolls, 'by weapon'),
    overkill:
      unit.size === 'pool' || isMultiRoundFight || canRightStrikeFirst || bearerUnit
        ? undefined
        : (precomputed.overkill ?? computeOverkill(matchup, targetContext, rounds, stages.damage - meanWoundsLost)),
    idle: [...findInactiveRules(rolledAttacks, unit), ...findInactiveUnitRules(matchup, edition)],
    notes: [
      ...(unit.size === 'endless' ? ['The target has no count, so it has as many models as it takes.'] : []),
      ...(right.length > 1
        ? ["The stages are against the unit's first group. The results follow the attacks through the whole unit."]
        : []),
      ...(hasScope(left) && (rounds > 1 || activations.length > 1)
        ? ['The stages test each condition against the target as it starts. The results test it again for each activation.']
        : []),
      ...(kind === 'fights' ? [`The stages are the left side's${isMultiRoundFight ? ', in the first round' : ''}.`] : []),
      ...(canRightStrikeFirst ? ['The stages leave out the models lost to Fights First. The results include those losses.'] : []),
      ...(rounds > 1 && hasHealing(unit) ? ['The damage is net of the wounds that the target regains.'] : []),
      ...(matchup.steps.charge
        ? [
            `The charge succeeds ${formatPercent(getChargeProbability(matchup))} of the time${(matchup.steps.rounds ?? 1) > 1 ? ', and a failed one is rolled again in the next round' : ''}. Every figure includes the failed charges.`,
          ]
        : []),
      ...(bearerUnit ? ['The stages leave out the models lost to Hazardous. The results include those losses.'] : []),
      ...(rounds > 1 && left.some(group => hasHazardousWeapon([group]) && !bearerUnit?.models.includes(group.model))
        ? ['Failed Hazardous tests remove no models from attackers without wounds. Give each attacking group its `W`.']
        : []),
      ...(kind === 'fights' && [...left, ...right].some(({ model }) => model.deadlyDemise !== undefined)
        ? ["Deadly Demise is not in either side's losses."]
        : []),
    ],
    tables: resolvedAttacks.length > 1 ? [buildWeaponTable(resolvedAttacks, targetContext)] : [],
  };
}

/** Mean overkill. With one target group and a fixed attack count it equals `excessDamage`; otherwise it is solved for. */
function computeOverkill(matchup: Wh40kMatchup, targetContext: TargetContext, rounds: number, excessDamage: number): number {
  const { left, right } = matchup;
  const dependsOnSurvivors =
    (hasWeapon(left, dependsOnModelCount) || hasScope(left)) && (rounds > 1 || left.some(({ newActivation }) => newActivation));
  const woundsItself = matchup.kind === 'fights' && hasHazardousWeapon(right);
  if (right.length === 1 && !dependsOnSurvivors && !woundsItself && !hasHealing(targetContext.unit))
    return excessDamage < meanEpsilon ? 0 : excessDamage;
  const { stateCount } = targetContext.unit;
  return mixStatesOverCharge(matchup, solveRounds(createAttackingUnits(left, targetContext, true), rounds, stateCount + 1))[
    stateCount
  ];
}

function describeRolls(
  { context: { weapon, targetModels }, hit, woundRolls, saves, singleUseBits, damageProfiles }: ResolvedAttack,
  unit: TargetUnit,
): Record<string, string> {
  const save = saves[unit.firstGroup];
  const model = targetModels[unit.firstGroup];
  const feelNoPainThreshold = 1 + Math.round(6 * getFeelNoPainFailureProbability(model, weapon, false));
  const formatSingleReroll = (hasReroll: unknown): string => (hasReroll ? ', re-rolling one' : '');
  const formatSubstitution = (hasSubstitution: unknown): string => (hasSubstitution ? ', one is 6' : '');
  const thresholds = woundRolls.map(({ test }) => test.need);
  return {
    hits: hit
      ? describeD6(hit) +
        formatSingleReroll(singleUseBits & singleRerollBits.hit) +
        formatSubstitution(singleUseBits & substitutionBits.hit)
      : 'automatic',
    wounds:
      (woundRolls.length > 1 ? `${Math.max(...thresholds)}+ to ` : '') +
      describeD6(woundRolls[0].test) +
      formatSingleReroll(singleUseBits & singleRerollBits.wound) +
      formatSubstitution(singleUseBits & substitutionBits.wound),
    unsaved:
      save.need > 6
        ? 'no save'
        : `${save.invulnerable ? 'invulnerable' : 'save'} ${describeD6(save)}${formatSingleReroll(model.rerollOneSave)}${formatSubstitution(model.substituteSave)}`,
    damage: `${formatDice(weapon.damage ?? 1).toUpperCase()}${formatSingleReroll(damageProfiles[0].singleReroll)}${formatSubstitution(damageProfiles[0].substituted)}${feelNoPainThreshold <= 6 ? `, FNP ${feelNoPainThreshold}+` : ''}`,
  };
}

function buildWeaponTable(resolvedAttacks: readonly ResolvedAttack[], targetContext: TargetContext): Table {
  const rows = resolvedAttacks.map((attack, index) => {
    const {
      context: { weapon },
      groups,
    } = attack;
    const { hits, wounds, unsaved } = rollsAttacks(weapon)
      ? describeRolls(attack, targetContext.unit)
      : { hits: '', wounds: '', unsaved: '' };
    const profile = rollsAttacks(weapon)
      ? `S${formatDice(weapon.strength!)} AP${-(weapon.ap ?? 0)} D ${formatDice(weapon.damage ?? 1)}`.toUpperCase()
      : 'mortal wounds';
    const name = groups.length === 1 && groups[0].attacks.length === 1 ? groups[0].name : undefined;
    const means = computeStageMeans([[attack]], targetContext);
    return [
      `${index + 1}. ${name ?? profile}`,
      hits,
      wounds,
      unsaved.replace(/^save /, ''),
      ...stageNames.map(stage => means[stage]),
    ];
  });
  return {
    title: 'Each weapon by itself',
    columns: [
      ...['Weapon', 'Hit', 'Wound', 'Save'].map(name => ({ name, format: 'text' as const })),
      ...['Attacks', 'Hits', 'Wounds', 'Unsaved', 'Damage'].map(name => ({ name, format: 'number' as const })),
    ],
    rows,
  };
}
