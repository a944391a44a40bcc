// Finds the rules that have no effect because of the kind of matchup, whatever the weapons.
import type { InactiveRule } from '../../api/solution.js';
import type { Edition } from '../rules/edition.js';
import {
  hasFightsFirst,
  hasHazardousWeapon,
  isDamaged,
  type Model,
  type ModelGroup,
  type Wh40kMatchup,
} from '../rules/profiles.js';

export function findInactiveUnitRules({ kind, left, right, steps }: Wh40kMatchup, edition: Edition): InactiveRule[] {
  const hasModel = (groups: readonly ModelGroup[], predicate: (model: Model) => unknown): boolean =>
    groups.some(({ model }) => predicate(model));
  const both = [...left, ...right];
  const isFight = kind === 'fights';
  const isSingleRound = (steps.rounds ?? 1) === 1;
  const isPool = right[0].model.wounds === undefined;
  const hasCharged = steps.charge !== undefined || left[0].model.charged === true;
  const leftHasFightsFirst = hasModel(left, hasFightsFirst);
  const rightHasFightsFirst = isSingleRound ? right.every(({ model }) => hasFightsFirst(model)) : hasModel(right, hasFightsFirst);
  const chargerStrikesFirst = isSingleRound && hasCharged && edition.chargerWinsFightsFirstTie;
  const canRightStrikeFirst = isFight && rightHasFightsFirst && !chargerStrikesFirst;
  const notFightReason = 'it applies only in `fights`';
  const statuses: [isInactive: boolean, rule: string, reason: string][] = [
    [
      (leftHasFightsFirst || hasModel(right, hasFightsFirst)) && !canRightStrikeFirst,
      'Fights First',
      !isFight
        ? notFightReason
        : hasModel(right, hasFightsFirst) && !rightHasFightsFirst
          ? 'it counts only while every living model has it'
          : 'the left side strikes first here',
    ],
    [
      hasModel(both, model => model.fightsOnDeath) &&
        !canRightStrikeFirst &&
        !(isFight && hasModel(right, model => model.fightsOnDeath)),
      'Fights on death',
      isFight ? 'its models strike before any is slain' : notFightReason,
    ],
    [
      hasModel(both, model => model.heals) && (isSingleRound || isPool),
      'Healing',
      isPool ? 'the target has no wounds' : 'it happens only between `rounds`',
    ],
    [isPool && hasModel(right, model => model.extraWounds), 'Wounds modifier', 'the target has no wounds'],
    [
      !isFight &&
        hasModel(left, model => model.damagedThreshold) &&
        !hasModel(left, isDamaged) &&
        (isSingleRound || !hasHazardousWeapon(left)),
      'Damaged',
      'no attacker has so few wounds remaining',
    ],
  ];
  return statuses.filter(([isInactive]) => isInactive).map(([, rule, reason]) => ({ rule, reason }));
}
