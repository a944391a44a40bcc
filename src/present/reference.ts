// Reference tables of a ruleset's rules and steps, for `wcalc rules` and the manual.
import {
  abilityRules,
  countRule,
  pointsRule,
  splitCamelCase,
  matchupSteps,
  createResultSteps,
  unitCountRule,
} from '../language/index.js';
import type { Ruleset } from '../rulesets/api/ruleset.js';
import { getPatternText, type ClauseDefinition, type RuleDefinition } from '../rulesets/api/definitions.js';
import { createTextColumn, type TextTable } from './text-table.js';

/** One rule or step. `help` is Markdown; the other fields are plain text. */
export interface ReferenceEntry {
  readonly section: string;
  readonly name: string;
  /** Syntax patterns, with `N` for a value and `…` for a qualifier. */
  readonly patterns: readonly string[];
  readonly values?: string;
  readonly qualifiers?: string;
  readonly side?: RuleDefinition['side'];
  readonly help: string;
  readonly example: string;
}

function createReferenceEntry(definition: ClauseDefinition & Partial<RuleDefinition>): ReferenceEntry {
  const { section = 'Steps', name, spellings, value, qualifiers, side, help, example } = definition;
  const displayPatterns = spellings.map(spelling =>
    getPatternText(spelling)
      .replace(/(?<=[a-z])#/gi, ' #')
      .replaceAll('#', 'N')
      .replace('@', '…'),
  );
  const qualifierNames = qualifiers && Object.values(qualifiers).map(([canonicalName]) => canonicalName);
  return {
    section,
    name,
    patterns: [...new Set(displayPatterns)],
    values: value?.range,
    qualifiers: qualifierNames?.join(', '),
    side,
    help,
    example,
  };
}

export function listReferenceEntries(ruleset: Ruleset): ReferenceEntry[] {
  const ruleDefinitions = [
    ...ruleset.words,
    ...(ruleset.conditions ?? []),
    countRule,
    unitCountRule,
    pointsRule,
    ...abilityRules,
  ];
  return [...ruleDefinitions, ...ruleset.steps, ...matchupSteps, ...createResultSteps(ruleset)].map(createReferenceEntry);
}

function normalizeSearchText(text: string): string {
  return text.toLowerCase().replace(/[^a-z]/g, '');
}

/** Matches `query` by letters only: exact names first, else substrings of names, else substrings of qualifiers and help. */
export function findReferenceEntries(ruleset: Ruleset, query: string): ReferenceEntry[] {
  const normalizedQuery = normalizeSearchText(query);
  const getSearchKeys = ({ name, patterns, example }: ReferenceEntry): string[] =>
    [name, example, ...patterns.map(pattern => pattern.replace(/\bN\b/g, ''))].map(normalizeSearchText);
  const predicates = [
    (entry: ReferenceEntry) => getSearchKeys(entry).includes(normalizedQuery),
    (entry: ReferenceEntry) => getSearchKeys(entry).some(name => name.includes(normalizedQuery)),
    (entry: ReferenceEntry) => normalizeSearchText(`${entry.qualifiers ?? ''} ${entry.help}`).includes(normalizedQuery),
  ];
  const entries = normalizedQuery ? listReferenceEntries(ruleset) : [];
  return predicates.map(predicate => entries.filter(predicate)).find(matches => matches.length > 0) ?? [];
}

/** Returns one table per section, then a table of the statistics that steps can reference. Cells are Markdown. */
export function createReferenceTables(ruleset: Ruleset): TextTable[] {
  const entries = listReferenceEntries(ruleset);
  const sections = [...new Set(entries.map(({ section }) => section))].map(title => ({
    title,
    columns: ['Name', 'Example', 'Meaning'].map(createTextColumn),
    rows: entries.filter(({ section }) => section === title).map(({ name, example, help }) => [name, `\`${example}\``, help]),
  }));
  const createStatisticRows = (kind: string, metricInfos: Ruleset['metrics']): string[][] =>
    Object.entries(metricInfos).map(([key, { label }]) => [label, `\`${splitCamelCase(key)}\``, kind]);
  const rows = [...createStatisticRows('metric', ruleset.metrics), ...createStatisticRows('chance', ruleset.chances)];
  return [...sections, { title: 'Figures', columns: ['Name', 'In a step', 'Kind'].map(createTextColumn), rows }];
}

export function createEntryTable({
  name,
  section,
  patterns,
  values,
  qualifiers,
  side,
  help,
  example,
}: ReferenceEntry): TextTable {
  const sides = { attacker: 'before `vs`', target: 'after `vs`', either: 'on either side' };
  const rows = [
    ['Meaning', help],
    ['Example', example],
    ['Spellings', patterns.join(', ')],
    ['N', values],
    ['…', qualifiers],
    ['Stands', side ? sides[side] : 'after `|`'],
  ];
  return {
    title: `${name} (${section.toLowerCase()})`,
    columns: ['', ''].map(createTextColumn),
    rows: rows.filter((row): row is string[] => Boolean(row[1])),
  };
}
