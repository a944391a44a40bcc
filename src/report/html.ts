// Renders a report as one HTML file. All content is static HTML and SVG; the optional engine adds interactivity.
import { sanitizeText } from '../base/diagnostic.js';
import type { Block, Question } from '../language/index.js';
import type { Chart } from '../present/charts/index.js';
import { isComparison, appendComparisons } from '../present/comparison.js';
import { joinHtmlLines, safeHtml, serializeScriptJson, trustHtml, type SafeHtml } from '../present/html-template.js';
import { renderBlockHtml, renderViewHtml } from '../present/html.js';
import { resultStyles } from '../present/styles.js';
import { renderSvg } from '../present/svg.js';
import { createView } from '../present/view.js';
import { getQuestions, isChartRedundant, selectReportCharts, findTitle, type ReportContents } from './contents.js';
import { liveStyles } from './live-styles.js';
import { engineId, importersId, recordId, createReportRecord, type PageBundle, type ReportRecord } from './record.js';
import { pageStyles } from './styles.js';

/** In pixels. Two charts fit side by side on a desktop, and one is legible on a phone. */
const chartWidth = 420;
const minContentsEntries = 8;

function renderChart({ spec }: Chart, idPrefix: string): SafeHtml {
  const svg = renderSvg(spec).replace(/<[^>]+>/g, tag =>
    tag
      // Vega numbers gradient and clip IDs from 0 in each chart, so they need a prefix to be unique in the page.
      .replace(/( id="| (?:fill|stroke|clip-path)="url\(#)/g, `$1${idPrefix}-`)
      // Round coordinates to 2 decimals, which reduces size and removes differences between JavaScript engines.
      .replace(/ (?:d|transform|[xy]2)="[^"]*"/g, attribute =>
        attribute.replace(/\d+\.\d{3,}(?:e-\d+)?/g, numberText => Number(numberText).toFixed(2)),
      ),
  );
  return safeHtml`<figure class="wcalc-chart" style="--width:${/ width="(\d+)/.exec(svg)![1]}px">${trustHtml(svg)}</figure>`;
}

function renderQuestion(question: Question, blockIndex: number): SafeHtml {
  const { summary, details } = renderViewHtml(createView(question));
  const charts = (isChartRedundant(question) ? [] : selectReportCharts(question, chartWidth)).map((chart, index) =>
    renderChart(chart, `chart-${blockIndex}-${index}`),
  );
  const kind = isComparison(question) ? 'comparison' : question.game.name === 'dice' ? 'roll' : 'matchup';
  return safeHtml`<section class="${kind}" id="result-${blockIndex}">${summary}\n<div class="charts">${joinHtmlLines(charts)}</div>\n${details}</section>`;
}

/** Links to the labeled questions, if there are at least `minContentsEntries`. */
function renderContents(blocks: readonly Block[]): SafeHtml | false {
  const entries = blocks.flatMap((block, blockIndex) =>
    block.kind === 'question' && block.label ? safeHtml`<li><a href="#result-${blockIndex}">${block.label}</a></li>` : [],
  );
  return entries.length >= minContentsEntries && safeHtml`<ul class="contents">${entries}</ul>`;
}

function renderSourceListing(summary: string, source: string, isOpen: boolean): SafeHtml {
  const code = sanitizeText(source).trimEnd();
  return safeHtml`<details${isOpen && ' open'}><summary>${summary}</summary><pre><code>${code}</code></pre></details>`;
}

/** Renders the content of `<main>`, which the interactive page replaces when the script changes. */
export function renderMainContent({ script, blocks, edited }: ReportContents, version: string): SafeHtml {
  const visibleBlocks = appendComparisons(blocks);
  const renderedBlocks = visibleBlocks.map((block, blockIndex) =>
    block.kind === 'question' ? renderQuestion(block, blockIndex) : renderBlockHtml(block),
  );
  const contents = renderContents(blocks);
  return joinHtmlLines([
    safeHtml`<p class="edited">${edited && 'Edited: this is not the script that the report was made with.'}</p>`,
    ...renderedBlocks.toSpliced(
      blocks.findIndex(({ kind }) => kind === 'question'),
      0,
      ...(contents ? [contents] : []),
    ),
    safeHtml`<footer>`,
    renderSourceListing('The script', script.source, true),
    ...script.imports.map(({ name, source }) => renderSourceListing(`Imported: ${name}`, source, false)),
    safeHtml`<p>Made with wcalc ${version}. Anyone who has wcalc installed can verify every figure in this file.</p>`,
    safeHtml`</footer>`,
  ]);
}

export function getPageTitle(blocks: readonly Block[]): string {
  return sanitizeText(findTitle(blocks) ?? getQuestions(blocks)[0]?.label ?? 'wcalc report');
}

/** Returns the meta description, which link previews display. */
function createPageDescription(blocks: readonly Block[]): string {
  const [first] = getQuestions(blocks);
  const { answers, highlights } = first ? createView(first) : { answers: [], highlights: [] };
  const warnings = first?.results.some(({ complete }) => !complete) ? ['Incomplete'] : [];
  return [...warnings, ...[...answers, ...highlights].map(({ label, value }) => `${label}: ${value}`)].join(' · ');
}

/** Blocks all network requests. `unsafe-eval` is required because vega compiles its expressions. */
function createContentSecurityPolicy(engine: PageBundle | undefined): string {
  const scriptPolicy = engine ? `; script-src 'sha256-${engine.digest}' 'unsafe-eval'; worker-src blob:` : '';
  return `default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'${scriptPolicy}`;
}

export function renderPage(
  contents: ReportContents,
  engine?: PageBundle,
  record: ReportRecord = createReportRecord(contents),
): string {
  const engineScript =
    engine &&
    safeHtml`<script id="${engineId}" data-digest="${engine.digest}"${engine.playground && ' data-playground'}>${trustHtml(engine.code)}</script>\n`;
  const importersScript =
    engine?.playground && safeHtml`<script type="text/plain" id="${importersId}">${engine.importers}</script>\n`;
  return safeHtml`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${createContentSecurityPolicy(engine)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="description" content="${createPageDescription(contents.blocks)}">
<title>${getPageTitle(contents.blocks)}</title>
<link rel="icon" href="data:,">
<style>${trustHtml(resultStyles + pageStyles + (engine ? liveStyles : ''))}</style>
</head>
<body>
<main>
${renderMainContent(contents, record.version)}
</main>
<script type="application/json" id="${recordId}">${serializeScriptJson(record)}</script>
${importersScript}${engineScript}</body>
</html>
`.toString();
}
