// Formats single clauses in their canonical spelling.
import { getSpanText, quoteString } from '../../base/source.js';
import {
  getPatternText,
  isAttackerOnly,
  type Clause,
  type Condition,
  type ClauseDefinition,
  type QualifiedValue,
  type RuleDefinition,
  type Value,
} from './definitions.js';

export function formatClause(definition: ClauseDefinition, value: Value, qualifiers: readonly string[] = []): string {
  if (definition.format) return definition.format(value, qualifiers);
  const texts = definition.spellings.map(getPatternText);
  const spelling = texts.find(text => text.includes('@') === qualifiers.length > 0) ?? texts[0];
  const valueText = definition.value?.options?.[value as string]?.[0] ?? definition.value?.format(value) ?? '';
  // `S5` reads well, but `SD6` and `Svnone` do not.
  const gap = /[a-z]#/i.test(spelling) && typeof value !== 'number' ? ' ' : '';
  const qualifierTexts = qualifiers.map(qualifier =>
    Object.hasOwn(definition.qualifiers!, qualifier) ? definition.qualifiers![qualifier][0] : quoteString(qualifier),
  );
  return spelling.replace(/[#@]/g, placeholder => (placeholder === '#' ? gap + valueText : qualifierTexts.join(' ')));
}

/** The clause in its attacker-only spelling, or undefined where `definition` has none or `value` is a bonus, which needs none. */
export function formatAttackerOnlyClause(definition: RuleDefinition, value: Value): string | undefined {
  if (typeof value === 'number' && value >= 0) return undefined;
  const spelling = definition.spellings.find(pattern => isAttackerOnly({ pattern }));
  return spelling && formatClause({ ...definition, spellings: [spelling] }, value);
}

export function hasQualifiedValues(definition: ClauseDefinition): boolean {
  return definition.qualifiers !== undefined || definition.combine === 'list';
}

/** A profile's field for a rule: an array if the rule has qualifiers or is a list, and undefined if it is absent. */
export type FieldValue = Value | readonly QualifiedValue[] | undefined;

export function formatField(definition: RuleDefinition, fieldValue: FieldValue): string[] {
  if (fieldValue === undefined) return [];
  return hasQualifiedValues(definition)
    ? (fieldValue as readonly QualifiedValue[]).map(({ value, qualifiers }) => formatClause(definition, value, qualifiers))
    : [formatClause(definition, fieldValue as Value)];
}

export function formatConditions(conditions: readonly Condition[]): string {
  return conditions.map(({ definition, value, qualifiers }) => formatClause(definition, value!, qualifiers)).join(' ');
}

/** A clause and its conditions, in their canonical spellings. An attacker-only spelling is kept. */
export function formatConditionalClause(clause: Clause): string {
  const { definition, value, qualifiers, conditions, span } = clause;
  if (value === undefined) return getSpanText(span);
  const text =
    (isAttackerOnly(clause) && formatAttackerOnlyClause(definition, value)) || formatClause(definition, value, qualifiers);
  return conditions ? `${text} ${formatConditions(conditions)}` : text;
}
