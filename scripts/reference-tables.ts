import { matchupSteps, createResultSteps } from '../src/language/index.js';
import type { TextTable } from '../src/present/text-table.js';
import { createReferenceTables } from '../src/present/reference.js';
import { findRuleset } from '../src/rulesets/registry.js';

function renderMarkdownTable({ title, columns, rows }: TextTable): string {
  const lines = [columns.map(({ name }) => name), columns.map(() => '---'), ...rows];
  return `### ${title}\n\n${lines.map(cells => `| ${cells.map(cell => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n')}`;
}

/** Omits the rules and steps common to all games, which the language page documents. */
function renderRulesetTables(name: string): string {
  const ruleset = findRuleset(name)!;
  const commonStepNames = [...matchupSteps, ...createResultSteps(ruleset)].map(step => step.name);
  const rulesetTables = createReferenceTables(ruleset).map(table =>
    table.title === 'Steps' ? { ...table, rows: table.rows.filter(([step]) => !commonStepNames.includes(step)) } : table,
  );
  return rulesetTables
    .filter(({ title, rows }) => title !== 'Any game' && rows.length > 0)
    .map(renderMarkdownTable)
    .join('\n\n');
}

/** Regenerates each section between `<!-- words: RULESET -->` and `<!-- end -->`. */
export function insertReferenceTables(page: string): string {
  return page.replace(
    /<!-- words: (\S+) -->[^]*?<!-- end -->/g,
    (_, name: string) => `<!-- words: ${name} -->\n\n${renderRulesetTables(name)}\n\n<!-- end -->`,
  );
}
