import { recordAntecedent, type Discourse } from './discourse.js';
import { mergeGuards } from './guards.js';
import { interpretSentence, type BoundChange } from './interpreter.js';
import { createEffect, createParts, type ScopedEffect } from './parts.js';
import { convertReplacements } from './replacements.js';
import { mentionsChoice, mentionsDice } from './relevance.js';
import { normalizeText, splitSentences, type Sentence } from './sentences.js';
import type { AbilityContext, AbilityReading, AbilityText } from './types.js';

export { matchesWeapon } from './keywords.js';
export { printEffect } from './parts.js';
export type * from './types.js';

/** The longest text that is read, in UTF-16 code units. A longer one is unsupported. */
export const maxTextLength = 10_000;
/** The longest sentence that is parsed. It bounds the quadratic cost of error recovery. */
const maxSentenceLength = 800;

const coreRulePattern = /^(?:feel no pain|invulnerable save|deadly demise|stealth$|fights first$)/;
/** The rulebook's definition of a weapon keyword or of leaders, both of which the ruleset implements. */
const glossaryPattern =
  /^weapons with \[[^.]{1,80} are known as|^this ability always takes the form \[|^some character units have 'leader' listed/;
const damagedPattern = /^damaged:? (?:1 ?- ?)?(\d+)(?: wounds remaining)?$/;
const valuePattern = /^(?:[2-6]\+{1,2}|\d*d[36](?:\+\d)?|\d)(?: against [a-z ]+)?\.?$/;
const usageLimitPattern =
  /\b(?:once|twice) per\b|\bonly\b.*\bthis (?:ability|enhancement)|\bthis (?:ability|enhancement)\b.*\b(?:only|does not|cannot|unless|no effect)\b/;
const withdrawalPattern =
  /\b(?:loses|no longer has|has no|does not have) (?:this ability|(?:an? |its |the )?(?:invulnerable|feel no pain|stealth))/;

/** A core rule carries its value in its name, and has no text, a bare value or the rulebook's general description. */
function getRuleText(name: string, text: string): string {
  const damaged = damagedPattern.exec(name);
  if (damaged && (!text || /\bthis ability\b|^when damaged, subtract 1 from hit rolls/.test(text)))
    return `while this model has 1-${damaged[1]} wounds remaining, each time this model makes an attack, subtract 1 from the hit roll`;
  if (!coreRulePattern.test(name)) return glossaryPattern.test(text) ? '' : text;
  name = name.replace(/ \((\S+)\)$/, ' $1');
  if (valuePattern.test(text)) return `this model has ${name.replace(/:? \(?\d.*/, '')} ${text}`;
  if (text.startsWith('against ')) return `this model has ${name} ${text}`;
  // A description without dice may still restrict the rule.
  if (
    !mentionsDice(text) &&
    /\b(?:while|whilst|once per|until|unless|against|only)\b/.test(text) &&
    !/\bthis ability\b/.test(text)
  )
    return `${name}, but ${text}`;
  return !mentionsDice(text) || /\bthis ability\b|\bx\b/.test(text) ? `this model has ${name}` : text;
}

/** Rewrites an opening such as "An Iron Warden has" to "this model has", since a name may contain words of the grammar. */
function replaceUnitName(text: string, unitName = ''): string {
  const subject = text.replace(/^(?:an?|the) /, '');
  const opening = `${normalizeText(unitName).replace(/^the /, '')} has `;
  return unitName && subject.startsWith(opening) ? `this model has ${subject.slice(opening.length)}` : text;
}

/** Removes the apostrophe from names such as "Warden's Blade", which would otherwise be parsed as a possessive. */
function escapePossessives(text: string, { keywords = [], modelNames = [], weaponNames = [] }: AbilityContext): string {
  const names = [...keywords, ...modelNames, ...weaponNames].filter(name => /['’]s /i.test(name)).map(normalizeText);
  return names.reduce((result, name) => result.replaceAll(name, () => name.replaceAll("'s ", 's ')), text);
}

function addRequirement(changes: readonly BoundChange[], requirement: string): void {
  for (const bound of changes) bound.guard = mergeGuards(bound.guard, { requirements: [requirement] });
}

/** Makes each of the alternatives in one sentence optional: "re-roll one Hit roll or one Wound roll". */
function markAlternatives(changes: readonly BoundChange[]): void {
  if (changes.some(bound => bound.change.isAlternative))
    changes.forEach((bound, index) => addRequirement([bound], `choice ${index + 1}`));
}

/** Reads the sentences of one ability in order, since a choice or an antecedent reaches into those that follow. */
class AbilityReader {
  readonly unsupported: string[] = [];
  affectsOtherUnits = false;
  readonly changes: BoundChange[] = [];
  readonly discourse: Discourse;
  private previousChanges: readonly BoundChange[] = [];
  private choice?: string;

  constructor(context: AbilityContext) {
    this.discourse = { context };
  }

  readSentence(sentence: Sentence, nextText = ''): void {
    const { text, label } = sentence;
    if (!mentionsDice(text)) {
      recordAntecedent(text, this.discourse);
      if (usageLimitPattern.test(text) && !mentionsChoice(text.replace(/(?:once|twice) per/, '')) && !mentionsDice(nextText)) {
        addRequirement(this.previousChanges, text);
      }
      this.previousChanges = [];
    } else {
      const changes = text.length <= maxSentenceLength ? this.readChanges(sentence) : undefined;
      if (changes && this.choice) addRequirement(changes, this.choice);
      if (changes && label) addRequirement(changes, label);
      if (!changes) this.unsupported.push(text);
      this.previousChanges = changes ?? [];
      this.changes.push(...this.previousChanges);
    }
    // A later sentence that takes a rule away makes it depend on a fact that the matchup lacks.
    if (withdrawalPattern.test(text)) addRequirement(this.changes, text);
    if (mentionsChoice(text)) this.choice ??= 'a choice';
  }

  private readChanges({ text, isAlternative }: Sentence): BoundChange[] | undefined {
    const bound = interpretSentence(text, this.discourse);
    if (!bound) return undefined;
    const changes = bound.filter(({ referent }) => referent.side !== 'other');
    this.affectsOtherUnits ||= changes.length < bound.length;
    if (!changes.every(createEffect)) return undefined;
    if (changes.some(({ change }) => change.isSingleUse) && !/\bonce per\b/.test(text)) return undefined;
    markAlternatives(changes);
    if (/\bfollowing\b/.test(text) && mentionsChoice(text)) addRequirement(changes, text);

    if (isAlternative) {
      const isConditional = /\b(?:if|while)\b/.test(text);
      const upgrades = isConditional ? convertReplacements(changes, this.previousChanges) : undefined;
      if (upgrades) return upgrades;
      if (!isConditional) addRequirement(this.previousChanges, 'the first alternative');
      else if (this.previousChanges.length > 0) return undefined;
      addRequirement(changes, text);
    }
    const additions = changes.filter(change => !change.isReplacement);
    const replacements = changes.filter(change => change.isReplacement);
    if (replacements.length === 0) return changes;
    const converted = convertReplacements(replacements, [...this.changes, ...additions]);
    return converted && [...additions, ...converted];
  }
}

/** `damaged N` stands for the threshold and its -1 to hit together. Undefined when the text has a threshold without that penalty. */
function foldDamaged(effects: readonly ScopedEffect[], maxWounds: number): ScopedEffect[] | undefined {
  const penalty = effects.find(
    ({ effect }) => effect.clause === '-1 to own hit rolls' && effect.conditions.join() === 'if damaged',
  );
  if (!penalty) return undefined;
  const effect = { role: 'defence', clause: `damaged ${maxWounds}`, conditions: [] } as const;
  return effects.map(item => (item === penalty ? { ...item, effect } : item));
}

/** Reads one ability for the datasheet in `context`. An ability that changes no dice has no parts and nothing unsupported. */
export function readAbility(ability: AbilityText, context: AbilityContext): AbilityReading {
  if (ability.text.length + ability.name.length > maxTextLength) {
    return { parts: [], unsupported: [`the text is longer than ${maxTextLength} characters`], affectsOtherUnits: false };
  }
  const name = normalizeText(ability.name);
  const text = getRuleText(name, replaceUnitName(escapePossessives(normalizeText(ability.text), context), context.unitName));
  const reader = new AbilityReader(context);
  const sentences = mentionsDice(text) ? splitSentences(text) : [];
  sentences.forEach(({ label, ...sentence }, index) => {
    reader.readSentence({ ...sentence, label: label === name ? undefined : label }, sentences[index + 1]?.text);
  });
  if (/\b(?:once|twice) per\b/.test(name)) addRequirement(reader.changes, name);

  const { unsupported, affectsOtherUnits, discourse } = reader;
  let effects = reader.changes.flatMap(change => createEffect(change) ?? []);
  const isDamaged = ({ effect }: ScopedEffect): boolean => effect.conditions.includes('if damaged');
  if (effects.some(isDamaged)) {
    const folded = foldDamaged(effects, discourse.damagedWounds!);
    if (!folded) unsupported.push(text);
    effects = folded ?? effects.filter(effect => !isDamaged(effect));
  }
  return { parts: createParts(ability.name, effects), unsupported, affectsOtherUnits };
}
