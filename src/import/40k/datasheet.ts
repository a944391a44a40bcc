// Converts the cells of a 40k datasheet, from a roster or a spreadsheet, to clauses.
import { quoteString } from '../../base/source.js';
import { wh40k10Ruleset } from '../../rulesets/40k/index.js';
import { sanitizeText } from '../io/text.js';
import type { BoundClause, ClauseBinder } from '../clause-binder.js';

/** Stats keyed by lower-case datasheet heading. A missing stat takes the language's default. */
export type DatasheetCells = Readonly<Record<string, string | undefined>>;

/** Records content that cannot be modeled. */
export type ReportUnsupported = (description: string) => void;

export interface ParsedWeapon {
  /** Bound clauses: stats, range and abilities. */
  readonly clauses: readonly string[];
  readonly isMelee: boolean;
  /** The keys of the weapon's ability rules. */
  readonly ruleKeys: ReadonlySet<string>;
}

export function isBlank(cell: string | undefined): boolean {
  return /^([-–—]*|none|n\/a)$/i.test(cell ?? '');
}

type Stat = readonly [heading: string, key: string, cell: string | undefined];

/** Returns undefined if any stat is invalid, because a guessed stat would give incorrect odds. */
function parseStats(
  name: string,
  stats: readonly Stat[],
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): string[] | undefined {
  const presentStats = stats.filter(([, , cell]) => cell !== undefined);
  const clauses = presentStats.map(([heading, key, cell]) => clauseBinder.parseClauseWithKey(key, `${heading} ${cell}`));
  const invalidStats = presentStats.filter((_, index) => !clauses[index]);
  if (invalidStats.length === 0) return clauses as string[];
  reportUnsupported(
    `${name} (${invalidStats.map(([heading, , cell]) => (cell ? `${heading} is ${cell}` : `no ${heading}`)).join(', ')})`,
  );
  return undefined;
}

export function splitList(cell = ''): string[] {
  return cell
    .replace(/\*\*|\^\^/g, '')
    .split(/[,;[\]\r\n]/)
    .map(item => sanitizeText(item))
    .filter(item => !isBlank(item));
}

/** Parses `text` as one weapon ability. A stat or a target's rule gives `undefined`. */
export function parseWeaponAbility(text: string, clauseBinder: ClauseBinder): BoundClause | undefined {
  const quotedAnti = text.replace(
    /^anti\W(.+) (\d\+?)$/i,
    (_, keyword: string, roll: string) => `anti ${quoteString(keyword)} ${roll}`,
  );
  const clause = clauseBinder.parseClause(text) ?? clauseBinder.parseClause(quotedAnti);
  return clause?.rule.side === 'attacker' && clause.rule.section !== 'Weapon' ? clause : undefined;
}

const tenthEditionKeys = new Set(wh40k10Ruleset.words.map(({ key }) => key));

/** Whether the `keywords` cell has a weapon ability that only the 11th edition defines. `clauseBinder` must be of that edition. */
export function hasEleventhEditionAbility(keywords: string | undefined, clauseBinder: ClauseBinder): boolean {
  return splitList(keywords).some(item => {
    const clause = parseWeaponAbility(item, clauseBinder);
    return clause && (!tenthEditionKeys.has(clause.rule.key) || /^blast \d/.test(clause.text));
  });
}

export function parseWeapon(
  name: string,
  cells: DatasheetCells,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): ParsedWeapon | undefined {
  const ruleKeys = new Set<string>();
  const abilities = splitList(cells.keywords).flatMap(item => {
    const clause = parseWeaponAbility(item, clauseBinder);
    if (clause) {
      ruleKeys.add(clause.rule.key);
      return [clause.text];
    }
    reportUnsupported(`${item} on ${name}`);
    return [];
  });
  const isMelee = /melee/i.test(cells.range ?? '') || (isBlank(cells.bs) && !isBlank(cells.ws));
  const skill = (isMelee ? cells.ws || cells.bs : cells.bs) ?? '';
  const stats: Stat[] = [
    ['A', 'attacks', cells.a],
    [
      isMelee ? 'WS' : 'BS',
      isMelee ? 'weaponSkill' : 'ballisticSkill',
      ruleKeys.has('torrent') && isBlank(skill) ? 'N/A' : skill,
    ],
    ['S', 'strength', cells.s ?? ''],
    ['AP', 'ap', isBlank(cells.ap) ? '0' : cells.ap],
    ['D', 'damage', cells.d],
  ];
  const clauses = parseStats(name, stats, clauseBinder, reportUnsupported);
  if (!clauses) return undefined;
  const hasRange = !isMelee && !/^[-–—]*$/.test(cells.range ?? '');
  const range = hasRange
    ? (parseStats(`the range of ${name}`, [['range', 'range', cells.range]], clauseBinder, reportUnsupported) ?? [])
    : [];
  return { clauses: [...clauses, ...range, ...new Set(abilities)], isMelee, ruleKeys };
}

/** Parses Toughness, save and wounds. */
export function parseModelProfile(
  name: string,
  cells: DatasheetCells,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
): string[] | undefined {
  const stats: Stat[] = [
    ['T', 'toughness', cells.t ?? ''],
    ['Sv', 'save', isBlank(cells.sv) ? undefined : cells.sv],
    ['W', 'wounds', cells.w],
  ];
  if (cells.sv === '') reportUnsupported(`the save of ${name} (not given, taken as none)`);
  return parseStats(name, stats, clauseBinder, reportUnsupported);
}

export function parseKeyword(keyword: string, clauseBinder: ClauseBinder): string | undefined {
  const clause =
    clauseBinder.parseClauseWithKey('keywords', keyword) ?? clauseBinder.parseClauseWithKey('keywords', quoteString(keyword));
  if (clause) return clause;
  // A keyword that reads as a rule, such as Stealth, needs the explicit spelling.
  const quoted = clauseBinder.parseClauseWithKey('keywords', `keyword ${quoteString(keyword)}`);
  return quoted && `keyword ${quoted}`;
}

/** Parses a list that may mix keywords and target rules, such as "Infantry, Stealth". */
export function parseTraits(
  cell: string | undefined,
  clauseBinder: ClauseBinder,
): { recognized: string[]; unrecognized: string[] } {
  const items = splitList(cell);
  const isTrait = (item: string): boolean => {
    const word = clauseBinder.parseClause(item)?.rule;
    return word?.side === 'target' && !['toughness', 'save', 'wounds'].includes(word.key);
  };
  return {
    recognized: items.filter(isTrait).map(item => clauseBinder.parseClause(item)!.text),
    unrecognized: items.filter(item => !isTrait(item)),
  };
}
