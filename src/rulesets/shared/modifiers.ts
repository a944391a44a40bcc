// What the games' signed modifiers have in common.
import { getSpanText } from '../../base/source.js';
import { InvalidValue, isAttackerOnly, type Clause, type SyntaxPattern, type RuleDefinition } from '../api/definitions.js';

/** Spellings that apply only to the group's own attacks, wherever the group stands. */
export function createAttackerOnlySpellings(texts: readonly string[]): SyntaxPattern[] {
  return texts.map(text => ({ text, isAttackerOnly: true }));
}

const attackerOnlyTexts: Readonly<Record<string, readonly string[]>> = {
  toHit: ['# to own hit rolls'],
  toWound: ['# to own wound rolls'],
  extraAp: ['# to own AP'],
  extraDamage: ['# damage dealt'],
};

/** Extends the modifier `definition`, whose penalty could also describe attacks against the group, with its unambiguous spelling. */
export function addAttackerOnlySpellings(definition: RuleDefinition): RuleDefinition {
  return {
    ...definition,
    spellings: [...definition.spellings, ...createAttackerOnlySpellings(attackerOnlyTexts[definition.key] ?? [])],
  };
}

/** `-2 AP` on a weapon without an AP stat could be that stat. `statSign` is the sign that the game prints before its value. */
export function findApAmbiguity(
  { value, span, pattern }: Clause,
  weaponClauses: readonly Clause[],
  statSign: '' | '-',
): InvalidValue | undefined {
  if (isAttackerOnly({ pattern }) || (value as number) >= 0 || weaponClauses.some(({ definition }) => definition.key === 'ap'))
    return undefined;
  const text = getSpanText(span);
  return new InvalidValue(
    `\`${text}\` could be the weapon's AP or a modifier, because this weapon has no AP.`,
    `Write \`AP${statSign}${-(value as number)}\` for the stat, or \`AP0 ${text}\` for a modifier that worsens it.`,
    'ambiguous-modifier',
  );
}
