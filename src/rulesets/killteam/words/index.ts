import type { RuleDefinition } from '../../api/definitions.js';
import { saveConversionRules } from './conversions.js';
import { defenceRules } from './defences.js';
import { operativeRules } from './operative.js';
import { weaponRules } from './weapon.js';

export const ruleDefinitions: readonly RuleDefinition[] = [
  ...weaponRules,
  ...operativeRules,
  ...saveConversionRules,
  ...defenceRules,
];
