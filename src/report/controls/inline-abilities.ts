// Writes out groups together with their ability declarations. The printed matchup has only the clauses that abilities grant.
import { listTokens } from '../../../grammar/tokenizer.js';
import { formatClause, formatConditionalClause, formatField, pointsRule, printGroups, type Side } from '../../language/index.js';
import type { Clause, Directive } from '../../rulesets/api/definitions.js';
import type { Group, Matchup, Profile } from '../../rulesets/api/matchup.js';
import { createProfile } from '../../rulesets/api/merge.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';

function formatDirective({ definition, value, body }: Directive): string {
  const clauses = body?.map(clause =>
    clause.conditions ? `(${formatConditionalClause(clause)})` : formatConditionalClause(clause),
  );
  return formatClause(definition, value!) + (clauses ? ` (${clauses.join(' ')})` : '');
}

/** The distinct directives of `group` as source text: those of the weapon at `attackIndex` alone, or else those of the whole group. */
function listDirectives({ attacks, clauses: { directives = [] } }: Group, attackIndex: number | undefined): string[] {
  const formatScope = (scope: number | undefined): string[] =>
    directives
      .filter(directive => (attacks.length > 1 && directive.body ? directive.attackIndex : undefined) === scope)
      .map(formatDirective);
  const groupTexts = new Set(formatScope(undefined));
  return [...(attackIndex === undefined ? groupTexts : new Set(formatScope(attackIndex).filter(text => !groupTexts.has(text))))];
}

/** Lists the abilities of both sides with their scope, to check that an edit preserves them. */
export function describeAbilities({ left, right }: Matchup): string {
  const describeGroup = (group: Group): string[][] =>
    [undefined, ...group.attacks.keys()].map(index => listDirectives(group, index).sort());
  return JSON.stringify([...left, ...right].map(describeGroup));
}

/** The groups of `side` as they are before their abilities apply. */
export function removeGrantedClauses(matchup: Matchup, side: Side): Matchup {
  const rebuildProfile = (profile: Profile, clauses: readonly Clause[]): Profile =>
    clauses.some(({ grantedBy }) => grantedBy) ? createProfile(clauses.filter(({ grantedBy }) => !grantedBy)) : profile;
  const groups = matchup[side].map(group => ({
    ...group,
    owners: undefined,
    model: rebuildProfile(group.model, [...group.clauses.model, ...(group.clauses.latentClauses ?? [])]),
    attacks: group.attacks.map((attack, index) => rebuildProfile(attack, group.clauses.attacks[index])),
  }));
  return { ...matchup, [side]: groups };
}

function printGroupWithAbilities(group: Group, side: Side, matchup: Matchup, ruleset: Ruleset): string {
  const bareGroup = { ...group, points: undefined, unitCopy: undefined, clauses: { ...group.clauses, directives: [] } };
  const text = printGroups([bareGroup], side, { ...matchup, stepClauses: [] }, ruleset);
  const separators = listTokens(text, 0, text.length).filter(token => token.text === 'also');
  const weapons = [0, ...separators.map(({ end }) => end)].map((start, index) => {
    const [weapon, directives] = [text.slice(start, separators[index]?.start).trim(), listDirectives(group, index)];
    return directives.length > 0 ? `(${[weapon, ...directives].join(' ')})` : weapon;
  });
  const points = formatField(pointsRule, group.points && Number(group.points.toFixed(12)));
  return [weapons.length > 1 ? `(${weapons.join(' also ')})` : text, ...points, ...listDirectives(group, undefined)].join(' ');
}

/** `groups` must have no granted clauses. */
export function printGroupsWithAbilities(groups: readonly Group[], side: Side, matchup: Matchup, ruleset: Ruleset): string {
  const getOperator = ({ newActivation }: Group, index: number): string =>
    index === 0 ? '' : newActivation ? ' then ' : ' and ';
  return groups
    .map((group, index) => getOperator(group, index) + printGroupWithAbilities(group, side, matchup, ruleset))
    .join('');
}
