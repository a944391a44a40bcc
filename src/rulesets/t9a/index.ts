// The ruleset for The 9th Age.
import { defineRuleset, type Ruleset } from '../api/ruleset.js';
import { destructionObjective } from '../shared/objective.js';
import { resolveMatchup } from './resolve.js';
import { validateMatchup } from './validate.js';
import type { AttackProfile, Model } from './profiles.js';
import { solveMatchup } from './solve.js';
import { ninthAgeRules } from './words/profile.js';
import { unitRules } from './words/unit.js';

export const ninthAgeRuleset: Ruleset = defineRuleset<Model, AttackProfile, object>({
  name: 't9a',
  aliases: ['9thage', 'the9thage', 'ninthage', 'theninthage'],
  title: 'The 9th Age, 2nd edition',
  words: [...ninthAgeRules, ...unitRules],
  steps: [],
  metrics: {
    damage: { label: 'Damage' },
    slain: { label: 'Models slain' },
    lost: { label: 'Own models lost', lowerIsBetter: true },
    damageTaken: { label: 'Damage taken', lowerIsBetter: true },
    combatScore: { label: 'Combat score lead, first round' },
  },
  chances: {
    break: { label: 'Target breaks or is destroyed' },
    flee: { label: 'Own unit breaks or is destroyed', lowerIsBetter: true },
    winCombat: { label: 'First round won' },
    kill: { label: 'Target destroyed' },
    death: { label: 'Own unit destroyed', lowerIsBetter: true },
  },
  objective: { ...destructionObjective, victoryChance: 'break' },
  buffs: [
    '+1 to hit',
    '+1 to wound',
    'reroll 1s to hit',
    'reroll fails to hit',
    'reroll 1s to wound',
    'reroll fails to wound',
    '+1 AP',
    '+1 attacks',
    'poison',
    'fury',
    'lethal strike',
    'multiple wounds 2',
  ],
  example: '20 attacks Off4 Str4 AP1 reroll 1s to hit vs 25 x Def3 Res3 Arm2 HP1',
  check: matchup => validateMatchup(resolveMatchup(matchup)),
  solve: solveMatchup,
});
