// Converts Kill Team operative and weapon profiles to bound clauses.
import { isStat } from '../../rulesets/api/merge.js';
import type { ExportedProfile, ExportedSelection } from '../catalogue/export.js';
import type { BoundClause, ClauseBinder } from '../clause-binder.js';
import { sanitizeText } from '../io/text.js';

type ReportUnsupported = (description: string) => void;

export interface TeamWeapon {
  readonly name: string;
  readonly isMelee: boolean;
  readonly clauses: readonly string[];
  /** Rare rules, which a datacard marks with `*`, and any other rule that the ruleset lacks. */
  readonly unsupportedRules: readonly string[];
}

function getCell({ characteristics }: ExportedProfile, name: string): string {
  return sanitizeText(characteristics.find(characteristic => characteristic.name === name)?.$text ?? '', 1_000);
}

/** Returns undefined, and reports the profile, unless every text is a clause. */
function bindStatistics(
  name: string,
  texts: readonly string[],
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): string[] | undefined {
  const clauses = texts.flatMap(text => clauseBinder.parseClause(text)?.text ?? []);
  if (clauses.length === texts.length) return clauses;
  reportUnsupported(`${name} (${texts.join(', ')})`);
  return undefined;
}

export function parseOperativeProfile(
  profile: ExportedProfile,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): string[] | undefined {
  const texts = [`save ${getCell(profile, 'Save').replace(/^\d$/, '$&+')}`, `W${getCell(profile, 'Wounds')}`];
  return bindStatistics(profile.name, texts, clauseBinder, reportUnsupported);
}

/** Binds one rule, or several that lack the comma between them. Returns undefined if any part is no rule. */
function bindRules(text: string, clauseBinder: ClauseBinder): BoundClause[] | undefined {
  const words = text.split(' ');
  const clauses: BoundClause[] = [];
  for (let start = 0, end = words.length; start < words.length;) {
    const clause = clauseBinder.parseClause(words.slice(start, end).join(' '));
    if (clause) {
      clauses.push(clause);
      [start, end] = [end, words.length];
    } else if (--end === start) return undefined;
  }
  return clauses;
}

/** False if one of `rules` is a stat of an operative, or gives a second value to a stat of the weapon. */
function canAddRules(clauses: readonly string[], rules: readonly BoundClause[], clauseBinder: ClauseBinder): boolean {
  const others = [...clauses.flatMap(text => clauseBinder.parseClause(text) ?? []), ...rules];
  return rules.every(
    ({ rule, text }) =>
      !isStat(rule) || (rule.side === 'attacker' && others.every(other => other.rule !== rule || other.text === text)),
  );
}

/** Corrects the misspellings in the published catalogues. */
function normalizeRule(rule: string): string {
  return rule
    .replace(/^ceasless$/i, 'Ceaseless')
    .replace(/^rang /i, 'Range ')
    .replace(/ crists /i, ' Crits ')
    .replace(/^(piercing)(\d)$/i, '$1 $2')
    .replace(/^(blast \d)$/i, '$1"');
}

const maxRuleLength = 60;

export function parseWeaponProfile(
  profile: ExportedProfile,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): TeamWeapon | undefined {
  const name = profile.name.replace(/^[⌖⚔]\ufe0f?\s*/, '');
  const texts = [`${getCell(profile, 'ATK')} attacks`, `hit ${getCell(profile, 'HIT')}`, `dmg ${getCell(profile, 'DMG')}`];
  const clauses = bindStatistics(name, texts, clauseBinder, reportUnsupported);
  if (!clauses) return undefined;
  const unsupportedRules: string[] = [];
  const rules = getCell(profile, 'WR').replace(/\*\*(\w+)\*\*/g, '$1');
  for (const rule of rules.split(',').map(item => item.trim())) {
    // `Selection 2` is the cost of choosing the weapon for a non-player operative.
    if (/^(-?|selection \d+)$/i.test(rule)) continue;
    const bound = rule.length <= maxRuleLength && !rule.includes('*') ? bindRules(normalizeRule(rule), clauseBinder) : undefined;
    if (bound && canAddRules(clauses, bound, clauseBinder)) clauses.push(...bound.map(({ text }) => text));
    else unsupportedRules.push(rule.replace(/[*']$/, ''));
  }
  // A few profiles lack the symbol for their kind. Those that shoot all have a Range or Piercing rule.
  const isMelee = profile.name.startsWith('⚔') || (!profile.name.startsWith('⌖') && !/\b(range|piercing)\b/i.test(rules));
  return { name, isMelee, clauses: [...new Set(clauses)], unsupportedRules: [...new Set(unsupportedRules)] };
}

const dicePattern =
  /\b((attack|defence) dice|re-roll|retain|damage|dmg|atk|(hit|save|wounds) stat|weapon rule|block|injured|cover)/i;

/**
 * The abilities and team rules of `selection` whose text may change an attack. Actions are excluded because a player has to
 * choose them, and so are the texts of weapon rules, which belong to their weapons.
 */
export function listDiceAbilities({ type, profiles, rules }: ExportedSelection): string[] {
  if (profiles.some(({ typeName }) => typeName === 'Weapons') && type === 'upgrade') return [];
  const abilities = profiles
    .filter(({ typeName }) => !/^(Operative|Weapons|Unique Actions)$/.test(typeName))
    .map(({ name, characteristics }) => ({ name, description: characteristics.map(({ $text }) => $text).join(' ') }));
  const relevant = [...abilities, ...rules].filter(
    ({ name, description }) => !name.includes('*') && dicePattern.test(description),
  );
  return relevant.map(({ name }) => name);
}
