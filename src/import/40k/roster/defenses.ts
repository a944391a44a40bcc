// Builds each model's target profile: stats, saves, defensive rules and keywords.
import type { ClauseBinder } from '../../clause-binder.js';
import { isBlank, parseModelProfile, parseKeyword, type ReportUnsupported } from '../datasheet.js';
import type { UnitAbilities } from './abilities.js';
import type { UnitComposition, SelectionAssignment, Model } from './models.js';
import type { Profile } from './schema.js';

export interface UnitDefenses {
  /** Empty if any model's profile is missing or invalid. */
  readonly profiles: ReadonlyMap<Model, readonly string[]>;
  /** The keywords that apply to the whole unit. */
  readonly keywords: readonly string[];
}

export function parseDefenses(
  { models, assignments }: UnitComposition,
  { abilities, coreClauses }: UnitAbilities,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): UnitDefenses {
  const rules = new Map(models.map(model => [model, new Set(coreClauses.get(model))]));
  // Stealth has no effect unless every model has it.
  const clauseSets = [...rules.values()];
  if (!clauseSets.every(clauses => clauses.has('stealth')))
    for (const clauses of clauseSets) if (clauses.delete('stealth')) reportUnsupported('Stealth (not on every model)');

  const [unit, ...parts] = assignments;
  const modelKeywords = parts
    .filter(({ isWargear }) => !isWargear)
    .map(part => ({ part, keywords: parseKeywords(part, clauseBinder) }));
  // If a specific model has the character keyword, the other models are bodyguards and do not inherit it.
  const hasCharacter = modelKeywords.some(({ keywords }) => keywords.includes('character'));
  const keywords = parseKeywords(unit, clauseBinder).filter(keyword => keyword !== 'character' || !hasCharacter);
  for (const { part, keywords: partKeywords } of modelKeywords)
    for (const keyword of partKeywords)
      if (!keywords.includes(keyword)) for (const model of part.models) rules.get(model)!.add(keyword);

  const profiles = new Map<Model, string[]>();
  for (const model of models) {
    const { modelProfile, selection } = model;
    if (!modelProfile) reportUnsupported(`the unit as a target (no profile matches ${selection.name})`);
    const stats = modelProfile && parseModelProfile(modelProfile.name, modelProfile.cells, clauseBinder, reportUnsupported);
    if (!stats) return { profiles: new Map(), keywords };
    const grantedClauses = [...rules.get(model)!];
    const abilityClauses = abilities
      .filter(({ bearers }) => bearers.includes(model))
      .flatMap(({ effects }) => effects.map(({ clause, conditions }) => [clause, ...conditions].join(' ')));
    profiles.set(model, [
      ...new Set([
        ...stats,
        ...parseInvulnerableSave(modelProfile, [...grantedClauses, ...abilityClauses], clauseBinder, reportUnsupported),
        ...grantedClauses,
      ]),
    ]);
  }
  return { profiles, keywords };
}

function parseKeywords({ selection }: SelectionAssignment, clauseBinder: ClauseBinder): string[] {
  const names = selection.categories
    .map(name => name.replace(/^faction: ?/i, ''))
    .filter(name => name && !/^(warlord|configuration)$| weapon$/i.test(name));
  const keywords = [...new Set(names.flatMap(name => parseKeyword(name, clauseBinder) ?? []))];
  return keywords.sort((a, b) => Number(a.startsWith('"')) - Number(b.startsWith('"')));
}

/** Parses the 11th edition `InSv` stat: `4+`, `5+ (Ranged)`, or `5+*`, whose condition is in an ability. */
function parseInvulnerableSave(
  { name, cells: { insv } }: Profile,
  grantedClauses: readonly string[],
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): string[] {
  if (isBlank(insv)) return [];
  const clause = clauseBinder.parseClause(`invuln ${insv!.replace(/\*+|\+(?=\+)/g, '')}`);
  if (!clause?.rule.key.startsWith('invulnerable')) {
    reportUnsupported(`the invulnerable save of ${name} (${insv})`);
    return [];
  }
  if (grantedClauses.some(other => other.startsWith(`${clause.text} `))) return [];
  if (insv!.includes('*')) reportUnsupported(`the condition on the invulnerable save of ${name} (taken as always)`);
  return [clause.text];
}
