// Renders results as notebook outputs. Built as a separate bundle that the library loads on first display.
import type { ImportedFile } from '../import/outline.js';
import type { Block } from '../language/index.js';
import { createCharts, type Spec } from '../present/charts/index.js';
import { appendComparisons } from '../present/comparison.js';
import { safeHtml } from '../present/html-template.js';
import { renderBlockHtml, renderTables } from '../present/html.js';
import { renderSvg } from '../present/svg.js';
import { renderTablesText, renderText } from '../present/text.js';
import type { ChartSpec } from './chart-spec.js';
import { createImportTable } from './import-table.js';
import { convertToPortableHtml } from './portable-html.js';

export { listOutcomeRows, listResultRows } from './rows.js';

/** The representations of one output, keyed by MIME type. */
export interface MimeBundle {
  readonly 'text/plain': string;
  readonly 'text/html'?: string;
  /** For JupyterLab and VS Code, with tooltips. */
  readonly 'application/vnd.vegalite.v5+json'?: object;
  /** For GitHub and nbconvert. */
  readonly 'image/svg+xml'?: string;
}

/** Limits the text/plain fallback, which is stored with the HTML table but rarely displayed. */
const maxPlainTextLines = 1_000;

export function renderPlainText(blocks: readonly Block[]): string {
  return renderText(appendComparisons(blocks));
}

function truncateLines(text: string): string {
  const lines = text.split('\n', maxPlainTextLines + 1);
  return lines.length > maxPlainTextLines
    ? [...lines.slice(0, maxPlainTextLines), '(Truncated. `wcalc --csv` prints every value.)'].join('\n')
    : text;
}

function createImportOutput(file: ImportedFile, isExpanded: boolean): MimeBundle {
  const title = `Names in ${file.name}`;
  if (!isExpanded) return { 'text/plain': `${title}: run the import in a cell without a matchup to list them.` };
  const table = { ...createImportTable(file), title };
  return {
    'text/plain': truncateLines(renderTablesText([table])),
    'text/html': convertToPortableHtml(safeHtml`<div class="tex2jax_ignore mathjax_ignore">${renderTables([table])}</div>`),
  };
}

/** Returns a table for each of `imports`, or only a line if there are results, and then the outputs of `blocks`. */
export function createOutputs(blocks: readonly Block[], imports: readonly ImportedFile[] = []): MimeBundle[] {
  const hasResults = blocks.some(({ kind }) => kind === 'question');
  return [...imports.map(file => createImportOutput(file, !hasResults)), ...createBlockOutputs(blocks)];
}

/** Returns each block's table followed by its charts. */
function createBlockOutputs(blocks: readonly Block[]): MimeBundle[] {
  return appendComparisons(blocks).flatMap((block): MimeBundle[] => [
    { 'text/plain': truncateLines(renderText([block])), 'text/html': convertToPortableHtml(renderBlockHtml(block)) },
    ...(block.kind === 'question' ? createCharts(block) : []).map(({ title, spec }) => createChartOutput(spec, title)),
  ]);
}

/** Returns copies of the specs that `createOutputs` displays, because the originals share their theme. */
export function listChartSpecs(blocks: readonly Block[]): ChartSpec[] {
  const charts = appendComparisons(blocks).flatMap(block => (block.kind === 'question' ? createCharts(block) : []));
  return charts.map(({ spec }) => JSON.parse(JSON.stringify(spec)));
}

/** Whether a `data` property at any depth of `value` has a `url`. */
function hasDataUrl(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, child]) => (key === 'data' ? child?.url !== undefined : hasDataUrl(child)));
}

/** Adds context to vega-lite's errors, which for an invalid field are often internal ones. */
function renderSpec(spec: ChartSpec): string {
  try {
    return renderSvg(spec as Spec);
  } catch (cause) {
    throw new TypeError(`vega-lite cannot render \`spec\`: ${(cause as Error).message}`, { cause });
  }
}

/** A spec that loads its data from a URL has no SVG, because rendering is synchronous. */
export function createChartOutput(spec: ChartSpec, title: string): MimeBundle {
  return {
    'text/plain': `Chart: ${title}`,
    'application/vnd.vegalite.v5+json': spec,
    ...(!hasDataUrl(spec) && { 'image/svg+xml': renderSpec(spec) }),
  };
}
