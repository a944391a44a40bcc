// Renders results as HTML fragments, without charts. `resultStyles` is their style sheet.
import MarkdownIt from 'markdown-it';
import { formatThousands } from '../base/limits.js';
import type { Block } from '../language/index.js';
import { safeHtml, trustHtml, type HtmlValue, type SafeHtml } from './html-template.js';
import type { TextTable } from './text-table.js';
import { splitHighlightValue, type Highlight, type View } from './view-model.js';
import { createView } from './view.js';

// Raw HTML in notes is escaped. Images are disabled, because loading one would reveal the reader to its host.
const markdown = new MarkdownIt({ html: false }).disable('image');

/** Maximum number of table cells rendered in one list of tables; more would make the page slow to load. */
const maxCells = 5000;
const maxColumns = 100;
/** A table with more columns may scroll, so its row and column headers are sticky. */
const maxNarrowColumns = 4;
/** More notes are collapsed. */
const maxVisibleNotes = 3;

/** Renders nothing if `text` is empty. */
function renderElement(tag: string, className: string, text: string | undefined): HtmlValue {
  return text && safeHtml`<${tag} class="wcalc-${className}">${text}</${tag}>`;
}

/** Renders a paragraph, converting backtick spans to `<code>`. */
function renderSentence(className: string, text: string): HtmlValue {
  const segments = text.split(/`([^`]+)`/).map((segment, index) => (index % 2 ? safeHtml`<code>${segment}</code>` : segment));
  return text && safeHtml`<p class="wcalc-${className}">${segments}</p>`;
}

function renderTable({
  title,
  columnAxisName,
  columns,
  rows,
  bars,
  barColumnIndex = columns.length - 1,
  shades,
}: TextTable): SafeHtml {
  const alignmentAttributes = columns.map(({ numeric }) => !numeric && safeHtml` class="wcalc-text"`);
  const renderCell = (text: string, row: number, column: number): SafeHtml => {
    if (column === 0) return safeHtml`<th scope="row"${alignmentAttributes[0]}>${text}</th>`;
    const shade = shades?.[row][column - 1];
    const shadeAttribute = shade ? safeHtml` style="--shade:${shade.toFixed(2)}"` : '';
    return safeHtml`<td${alignmentAttributes[column]}${shadeAttribute}>${text}</td>`;
  };
  const renderRow = (cells: SafeHtml[], bar: SafeHtml): SafeHtml =>
    safeHtml`<tr>${bars ? cells.toSpliced(barColumnIndex + 1, 0, bar) : cells}</tr>`;
  const renderBar = (row: number): SafeHtml =>
    safeHtml`<td class="wcalc-bar"><span style="width:${Math.round(100 * (bars?.[row] ?? 0))}%"></span></td>`;
  const headerCells = columns.map(({ name }, column) => safeHtml`<th scope="col"${alignmentAttributes[column]}>${name}</th>`);
  const headerRows = [
    columnAxisName &&
      safeHtml`<tr><td></td><th class="wcalc-across" colspan="${columns.length - 1}"><span>${columnAxisName}</span></th></tr>`,
    renderRow(headerCells, safeHtml`<td></td>`),
  ];
  const bodyRows = rows.map((cells, row) =>
    renderRow(
      cells.map((text, column) => renderCell(text, row, column)),
      renderBar(row),
    ),
  );
  const caption = renderElement('p', 'caption', title);
  const endsInText = columns.length > 3 && !columns.at(-1)!.numeric;
  const isWide = columns.length > maxNarrowColumns && !columns[0].numeric;
  return safeHtml`<div class="wcalc-grid${isWide && ' wcalc-wide'}${endsInText && ' wcalc-prose'}">${caption}<table><thead>${headerRows}</thead><tbody>${bodyRows}</tbody></table></div>`;
}

function countCells(tables: readonly TextTable[]): number {
  return tables.reduce((sum, { rows, columns }) => sum + rows.length * (columns.length - 1), 0);
}

export function renderTables(tables: readonly TextTable[]): HtmlValue {
  const visibleTables: TextTable[] = [];
  let remainingCells = maxCells;
  for (const table of tables) {
    if (remainingCells <= 0) break;
    const columns = table.columns.slice(0, maxColumns + 1);
    const rows = table.rows.slice(0, Math.ceil(remainingCells / (columns.length - 1))).map(row => row.slice(0, columns.length));
    visibleTables.push({ ...table, columns, rows });
    remainingCells -= countCells(visibleTables.slice(-1));
  }
  const [visibleCellCount, totalCellCount] = [countCells(visibleTables), countCells(tables)];
  const truncationNotice =
    visibleCellCount < totalCellCount
      ? `These are the first ${formatThousands(visibleCellCount)} of ${formatThousands(totalCellCount)} figures. CSV and JSON hold them all.`
      : '';
  if (visibleTables.length === 0) return undefined;
  return safeHtml`<div class="wcalc-grids">${visibleTables.map(renderTable)}</div>${renderElement('p', 'remark', truncationNotice)}`;
}

function renderHighlight(highlight: Highlight, isAnswer: boolean): SafeHtml {
  const [valueText, interval] = splitHighlightValue(highlight);
  const children = [
    safeHtml`<dt>${highlight.label}</dt>`,
    safeHtml`<dd class="wcalc-${highlight.isSentence ? 'sentence' : 'value'}">${valueText}${renderElement('small', 'interval', interval && ` ${interval}`)}</dd>`,
    renderElement('dd', 'detail', highlight.detail),
  ];
  // Jupyter strips style sheets from untrusted notebooks and floats `<dt>` elements, so `clear` is set inline.
  return safeHtml`<div${(isAnswer || highlight.isSentence) && safeHtml` class="wcalc-answer"`} style="clear:both">${children}</div>`;
}

function renderDetails(summary: string, content: HtmlValue): HtmlValue {
  return content && safeHtml`<details><summary>${summary}</summary>${content}</details>`;
}

/** Returns the summary and the details as separate fragments, so that a page can insert charts between them. */
export function renderViewHtml(view: View): { summary: SafeHtml; details: SafeHtml } {
  const highlights = [...view.answers, ...view.highlights].map((highlight, index) =>
    renderHighlight(highlight, index < view.answers.length),
  );
  const resolvedMatchups = view.resolvedMatchups.map(
    ({ name, matchup }) => safeHtml`<dt>${name ?? 'Matchup'}</dt>${renderElement('dd', 'matchup', matchup)}`,
  );
  const summary = [
    renderElement('h2', 'label', view.label),
    renderElement('p', 'matchup', view.matchup),
    renderElement('p', 'basis', view.basis),
    highlights.length > 0 && safeHtml`<dl class="wcalc-highlights">${highlights}</dl>`,
    view.abilities.notices.map(
      ({ status, label, text }) => safeHtml`<p class="wcalc-abilities wcalc-${status}"><strong>${label}:</strong> ${text}</p>`,
    ),
    view.inactiveRules.map(sentence => renderSentence('idle', sentence)),
  ];
  const notes = view.notes.map(note => renderSentence('remark', note));
  const details = [
    renderTables(view.tables.filter(({ isSecondary }) => !isSecondary)),
    notes.length <= maxVisibleNotes && notes,
    renderDetails('More tables', renderTables(view.tables.filter(({ isSecondary }) => isSecondary))),
    renderDetails('Notes', notes.length > maxVisibleNotes && notes),
    renderDetails('Abilities', view.abilities.table && renderTables([view.abilities.table])),
    renderDetails('Chance of each outcome, and of at least that', renderTables(view.histograms)),
    renderDetails(
      'As understood',
      resolvedMatchups.length > 0 && safeHtml`<dl class="wcalc-understood">${resolvedMatchups}</dl>`,
    ),
  ];
  return { summary: wrapFragment(summary), details: wrapFragment(details) };
}

/** The ignore classes stop a notebook's MathJax from parsing dollar signs in user text. */
function wrapFragment(content: HtmlValue): SafeHtml {
  return safeHtml`<div class="wcalc tex2jax_ignore mathjax_ignore">${content}</div>`;
}

export function renderBlockHtml(block: Block): SafeHtml {
  if (block.kind === 'title') return wrapFragment(renderElement('h1', 'title', block.text));
  if (block.kind === 'note')
    return wrapFragment(safeHtml`<div class="wcalc-note">${trustHtml(markdown.render(block.text))}</div>`);
  const { summary, details } = renderViewHtml(createView(block));
  return safeHtml`${summary}${details}`;
}
