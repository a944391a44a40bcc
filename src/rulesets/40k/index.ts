// Warhammer 40,000: two editions on one engine.
import { addConditions } from '../api/conditions.js';
import { conditions, strengthRules } from './conditions/definitions.js';
import { distanceRule } from './conditions/distance.js';
import { createConditionResolver } from './conditions/resolve-matchup.js';
import { defineRuleset, type Ruleset } from '../api/ruleset.js';
import { destructionObjective } from '../shared/objective.js';
import { findBestOrder } from './optimize/best-order.js';
import { validateMatchup } from './validate/matchup.js';
import { eleventhEdition, tenthEdition, type Edition } from './rules/edition.js';
import type { Model, Steps, Weapon } from './rules/profiles.js';
import { prepareTarget } from './prepared-target.js';
import { solveMatchup } from './solver/solve.js';
import { steps } from './optimize/steps.js';
import { genericTargetsSource } from './words/generic-targets.js';
import { abilityRules, eleventhEditionRules } from './words/abilities.js';
import { buffRules, situationRules } from './words/buffs.js';
import { statRules } from './words/stats.js';
import { targetRules } from './words/target.js';
import { combatantRules } from './words/combatant.js';
import { applyWoundsModifiers } from './rules/wounds-modifier.js';

function createRuleset(edition: Edition, name: string, aliases: string[]): Ruleset {
  const ruleset = defineRuleset<Model, Weapon, Steps>({
    name,
    aliases,
    family: '40k',
    pastedNotation: 'statRows',
    title: `Warhammer 40,000, ${edition.number}th edition`,
    words: [
      ...statRules,
      ...abilityRules,
      ...(edition === eleventhEdition ? eleventhEditionRules : []),
      ...buffRules,
      ...targetRules,
      ...combatantRules,
      ...situationRules,
      distanceRule,
      ...strengthRules,
    ],
    steps,
    hasDenseProfiles: true,
    leaderClause: 'character',
    metrics: {
      damage: { label: 'Damage' },
      slain: { label: 'Models slain' },
      lost: { label: 'Own models lost', lowerIsBetter: true },
      damageTaken: { label: 'Damage taken', lowerIsBetter: true },
      demise: { label: 'Deadly Demise mortal wounds', lowerIsBetter: true },
      hazardous: { label: 'Failed Hazardous tests', lowerIsBetter: true },
    },
    chances: {
      kill: { label: 'Target destroyed' },
      character: { label: 'Character slain' },
      death: { label: 'Own unit destroyed', lowerIsBetter: true },
    },
    objective: destructionObjective,
    buffs: [
      '+1 to hit',
      '+1 to wound',
      'reroll 1s to hit',
      'reroll hits',
      'reroll 1s to wound',
      'reroll wounds',
      '+1 AP',
      'lethal hits',
      'sustained hits 1',
      'devastating wounds',
      '+1 S',
      '+1 attacks',
      '+1 damage',
    ],
    example: '10 x 2d6+3 attacks BS3+ S5 AP-2 D D3 sustained 1 vs 20 x T4 Sv3+ W2 FNP5+',
    libraries: { '40k/targets': { text: genericTargetsSource } },
    check: (matchup, cache) => validateMatchup(applyWoundsModifiers(matchup), edition, cache),
    solve: (matchup, cache) => solveMatchup(applyWoundsModifiers(matchup), edition, cache),
    prepareTarget: (matchup, cache) => prepareTarget(applyWoundsModifiers(matchup), edition, cache),
    findBestOrder: (matchup, cache) => findBestOrder(applyWoundsModifiers(matchup), edition, cache),
  });
  return addConditions(ruleset, conditions, createConditionResolver(edition));
}

export const wh40k10Ruleset: Ruleset = createRuleset(tenthEdition, '40k', ['40k10', 'wh40k', 'warhammer40k']);
export const wh40k11Ruleset: Ruleset = createRuleset(eleventhEdition, '40k11', ['wh40k11']);
