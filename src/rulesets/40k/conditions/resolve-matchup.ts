// The first stage of evaluating conditions: before solving, with the facts that cannot change during the matchup.
import { throwDiagnostic } from '../../../base/diagnostic.js';
import { formatConditions } from '../../api/clause-format.js';
import {
  hasConditionalClause,
  testCondition,
  type ConditionEvaluator,
  type ConditionResolver,
  type SideName,
} from '../../api/conditions.js';
import { getScope, type Clause, type Condition } from '../../api/definitions.js';
import { hasWeapon, splitActivations, type Matchup } from '../../api/matchup.js';
import { getSizeKind } from '../allocation/unit.js';
import { hasOneDamagedModel } from '../rules/damaged.js';
import type { Edition } from '../rules/edition.js';
import { hasHazardousWeapon, type Model, type ModelGroup, type Weapon, type Wh40kMatchup } from '../rules/profiles.js';
import { isMortalCondition, restrictToMortalWounds, type Facts } from './definitions.js';
import { isInRange, isWithinHalfRange } from './distance.js';
import type { ScopedGroup } from './scope.js';
import { assumeAllConditions } from './upper-bound.js';
import { computeUnitStatus, getStartingState, type UnitStatus } from './unit-status.js';

/** The weapon rules that shape the solver's state space or the kind of the attack, and so cannot change between attacks. */
const fixedWeaponKeys = new Set(['precision', 'hazardous', 'oneShot', 'psychic', 'range']);

/** The defences that are read afresh for each attack. The solver reads a model's other rules once. */
const perAttackDefenceKeys = new Set([
  ...['toughness', 'extraToughness', 'toBeHit', 'toBeWounded', 'minWoundRoll', 'cover', 'stealth', 'groupStealth'],
  ...['save', 'extraSave', 'toSave', 'worsenAp', 'rerollSaves', 'invulnerable', 'invulnerableRanged', 'invulnerableMelee'],
  ...['rerollOneSave', 'substituteSave', 'firstFailedSaveDamage', 'firstAttackDamage'],
  ...['damageReduction', 'damageTaken', 'damageFloor', 'halfDamage', 'feelNoPain', 'feelNoPainMortal', 'feelNoPainPsychic'],
]);

/** The rules that a fight reads again in each round, if they depend on the state of the bearer's own unit. */
const perRoundKeys = new Set(['fightsFirst', 'groupFightsFirst']);

function isFixedAtStart({ definition }: Clause): boolean {
  return getScope(definition) === 'attack' ? fixedWeaponKeys.has(definition.key) : !perAttackDefenceKeys.has(definition.key);
}

function throwNotModelled({ definition }: Clause, condition: Condition, reason: string): never {
  const cause = `${definition.name} cannot have the condition \`${formatConditions([condition])}\`: ${reason}.`;
  return throwDiagnostic('not-modelled', condition.span, cause, 'Write one matchup with the clause and one without it.');
}

/** Tests a condition of a rule that is read once. It must agree for all the attacks in `candidates`. */
function testAtStart(condition: Condition, clause: Clause, candidates: readonly Facts[]): boolean {
  const outcomes = new Set(candidates.map(facts => testCondition(condition, facts)));
  if (outcomes.size > 1 || outcomes.has(undefined))
    throwNotModelled(clause, condition, 'it would change from one attack to the next');
  return outcomes.has(true);
}

/** The starting status of the unit of each group. In `vs`, each activation of the left side is a unit. */
function getStartingStatuses(
  groups: readonly ModelGroup[],
  isOneUnit: boolean,
  isTarget: boolean,
): { own: UnitStatus; isDamaged: boolean }[] {
  return (isOneUnit ? [groups] : splitActivations(groups)).flatMap(unit => {
    const isEndless = isTarget && getSizeKind(unit[0], false) === 'endless';
    const own = computeUnitStatus(unit.map(group => getStartingState(isEndless ? { ...group, count: 2 } : group)));
    return own.isDamaged.map(isDamaged => ({ own, isDamaged }));
  });
}

function canDealMortalWounds(declaredWeapon: Weapon): boolean {
  const weapon = assumeAllConditions(declaredWeapon);
  return Object.entries(weapon).some(([key, value]) => value !== undefined && /mortal|devastating/i.test(key));
}

function resolveSide(matchup: Wh40kMatchup, side: SideName, evaluator: ConditionEvaluator, edition: Edition): ScopedGroup[] {
  const { kind, left, steps } = matchup;
  const [groups, enemies] = side === 'left' ? [left, matchup.right] : [matchup.right, left];
  const isFight = kind === 'fights';
  const hasOneRound = (steps.rounds ?? 1) === 1;
  const isRightConstant = !isFight && hasOneRound && !left.some(({ newActivation }) => newActivation);
  const isLeftConstant = !isFight && (hasOneRound || !hasHazardousWeapon(left));
  const [isOwnConstant, isEnemyConstant] = side === 'left' ? [isLeftConstant, isRightConstant] : [isRightConstant, false];
  const statuses = getStartingStatuses(groups, isFight || side === 'right', !isFight && side === 'right');
  const [{ own: target }] = getStartingStatuses(enemies, true, !isFight && side === 'left');
  const listAttackFacts = ({ model, attacks }: ModelGroup): Partial<Facts>[] =>
    attacks.map(weapon => ({ weapon, isHalfRange: isWithinHalfRange(weapon, model) }));
  // The weapons of one group must keep sharing one model, which identifies the owner of their single-use rules.
  const resolvedModels = new Map<Model, Model>();

  return groups.map((group, index): ScopedGroup => {
    const isCharging = group.model.charged === true || (side === 'left' && steps.charge !== undefined);
    const start = { bearer: group.model, ...statuses[index], charged: isCharging, target, targetKeywords: target.keywords };
    const constant: Facts = {
      bearer: group.model,
      own: isOwnConstant ? statuses[index].own : undefined,
      isDamaged: isOwnConstant || !group.model.damagedThreshold ? statuses[index].isDamaged : undefined,
      charged: isCharging && !hasOneRound ? undefined : isCharging,
      target: isEnemyConstant ? target : undefined,
      targetKeywords: isEnemyConstant || enemies.length === 1 ? target.keywords : undefined,
    };
    const resolveProfile = <P extends Model | Weapon>(profile: P, attackFacts?: Partial<Facts>): P =>
      evaluator.resolve(
        profile,
        side,
        (condition, clause) => {
          if (isMortalCondition(condition)) {
            if (!clause.definition.key.startsWith('feelNoPain') || clause.definition.key === 'feelNoPainPsychic')
              throwNotModelled(clause, condition, 'only Feel No Pain acts on mortal wounds');
            return hasHazardousWeapon(groups) || hasWeapon(enemies, canDealMortalWounds);
          }
          const outcome = testCondition(condition, { ...constant, ...attackFacts });
          if (outcome !== undefined || !isFixedAtStart(clause)) return outcome;
          const readsOwnState = testCondition(condition, { bearer: group.model, ...statuses[index] }) !== undefined;
          if (isFight && readsOwnState && perRoundKeys.has(clause.definition.key)) return undefined;
          if (testCondition(condition, start) !== undefined && (isFight || clause.definition.side !== 'either'))
            evaluator.notes.add(
              `For ${clause.definition.name}, \`${formatConditions([condition])}\` is tested only at the start.`,
            );
          const attacks = attackFacts
            ? [attackFacts]
            : (clause.definition.side === 'target' ? enemies : [group]).flatMap(listAttackFacts);
          return testAtStart(condition, clause, attacks.length > 0 ? attacks.map(facts => ({ ...start, ...facts })) : [start]);
        },
        restrictToMortalWounds,
      );

    if (!resolvedModels.has(group.model)) resolvedModels.set(group.model, resolveProfile(group.model));
    const model = resolvedModels.get(group.model)!;
    const weapons = group.attacks.filter(weapon => isInRange(weapon, { ...group, model }, isFight || isCharging, edition));
    if (weapons.length < group.attacks.length)
      evaluator.notes.add(`The weapons that cannot reach ${model.distance}" are left out.`);
    const attacks = weapons.map(weapon => {
      const isHalfRange = isWithinHalfRange(weapon, model);
      const resolved = resolveProfile(weapon, {
        weapon,
        isHalfRange,
        ...(hasOneDamagedModel(group) && { isDamaged: undefined }),
      });
      const usesHalfRange = isHalfRange && (resolved.rapidFire ?? resolved.melta ?? resolved.conditional) !== undefined;
      return usesHalfRange && !model.halfRange ? { ...resolved, isHalfRange } : resolved;
    });
    return { ...group, model, attacks, scope: { evaluator, side, isCharging, own: statuses[index].own } };
  });
}

export function createConditionResolver(edition: Edition): ConditionResolver {
  return {
    isNeeded: ({ left, right }) => left.some(hasDistance) || right.some(hasDistance),
    resolve(declared, evaluator) {
      const matchup = declared as Wh40kMatchup;
      const [left, right] = (['left', 'right'] as const).map(side => resolveSide(matchup, side, evaluator, edition));
      // If every condition is decided, the solver takes its usual path.
      const isDecided = !hasConditionalClause(left) && !hasConditionalClause(right);
      const dropScope = (group: ScopedGroup): ModelGroup => (isDecided ? { ...group, scope: undefined } : group) as ModelGroup;
      return { ...matchup, left: left.map(dropScope), right: right.map(dropScope) } as unknown as Matchup;
    },
  };
}

function hasDistance({ model }: Matchup['left'][number]): boolean {
  return model.distance !== undefined;
}
