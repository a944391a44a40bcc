// Renders a report as Markdown for forums: its statistics, tables and script.
import { sanitizeText } from '../base/diagnostic.js';
import { version, type Block } from '../language/index.js';
import { appendComparisons } from '../present/comparison.js';
import type { TextTable } from '../present/text-table.js';
import type { View } from '../present/view-model.js';
import { createView } from '../present/view.js';
import type { ReportContents } from './contents.js';
import { inlineImports } from './portable-script.js';

/** Escapes `text` as one literal line. `<` becomes an entity, because some forums parse `\<` as a tag. */
export function escapeMarkdown(text: string): string {
  return sanitizeText(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]|~#$^]/g, '\\$&')
    .replace(/&/g, '&amp;')
    .replace(/</g, '&lt;')
    .replace(/>/g, '&gt;');
}

function renderCodeBlock(text: string, language = ''): string {
  const maxBacktickRun = (text.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length), 2);
  const fence = '`'.repeat(maxBacktickRun + 1);
  return `${fence}${language}\n${sanitizeText(text).trimEnd()}\n${fence}`;
}

/** Keeps a note's Markdown but disables HTML, images and links other than http(s). */
function sanitizeNote(text: string): string {
  const sanitized = sanitizeText(text)
    .replace(/<(?=[^\s\d=])/g, '&lt;')
    .replace(/!\[/g, '&#33;[')
    .replace(/\](?=[(:])(?!. *https?:\/\/)/g, '&#93;');
  // An unclosed code fence would include the results that follow; a block quote terminates it.
  return /```|~~~/.test(sanitized) ? sanitized.replace(/^/gm, '> ') : sanitized;
}

function renderTable({ title, columnAxisName, columns, rows }: TextTable): string[] {
  const renderRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const names = columns.map(({ name }, index) =>
    escapeMarkdown(columnAxisName && index === 0 ? `${name} \\ ${columnAxisName}` : name),
  );
  const lines = [names, columns.map(({ numeric }) => (numeric ? '--:' : ':--')), ...rows.map(row => row.map(escapeMarkdown))];
  return [...(title ? [`**${escapeMarkdown(title)}**`] : []), lines.map(renderRow).join('\n')];
}

function renderView({
  label,
  matchup,
  basis,
  abilities,
  answers,
  highlights,
  inactiveRules,
  tables,
  histograms,
  notes,
}: View): string[] {
  const highlightLines = [...answers, ...highlights].map(
    ({ label, value, detail }) =>
      `- ${escapeMarkdown(label)}: **${escapeMarkdown(value)}**${detail ? ` (${escapeMarkdown(detail)})` : ''}`,
  );
  return [
    label ? `## ${escapeMarkdown(label)}` : '---',
    matchup && renderCodeBlock(matchup),
    `*${escapeMarkdown(basis)}*`,
    highlightLines.join('\n'),
    ...abilities.notices.map(notice => `**${notice.label}:** ${escapeMarkdown(notice.text)}`),
    ...inactiveRules.map(escapeMarkdown),
    ...[...tables, ...histograms.slice(0, 1)].concat(abilities.table ?? []).flatMap(renderTable),
    ...notes.map(escapeMarkdown),
  ];
}

export function renderBlockMarkdown(block: Block): string {
  if (block.kind === 'question') return renderView(createView(block)).filter(Boolean).join('\n\n');
  return block.kind === 'title' ? `# ${escapeMarkdown(block.text)}` : sanitizeNote(block.text);
}

export function renderMarkdown({ script, blocks }: ReportContents): string {
  const parts = [...appendComparisons(blocks).map(renderBlockMarkdown), '---', `Made with wcalc ${version} from this script:`];
  return `${[...parts, renderCodeBlock(inlineImports(script), 'wcalc')].join('\n\n').replace(/^---\n\n/, '')}\n`;
}
