// The page's worker. It solves and renders off the main thread, to keep the page responsive.
import { WcalcError, type Diagnostic } from '../base/diagnostic.js';
import { version } from '../language/index.js';
import { toCsv } from '../present/csv.js';
import { checkReportSize, type ReportContents } from '../report/contents.js';
import { renderMainContent, getPageTitle, renderPage } from '../report/html.js';
import type { PageBundle } from '../report/record.js';
import { pruneImports } from '../report/prune-imports.js';
import { planScript, type PortableScript } from '../report/portable-script.js';

export interface WorkerRequest {
  readonly outputFormat: 'main' | 'page' | 'csv';
  readonly script: PortableScript;
  readonly edited: boolean;
  readonly engine?: PageBundle;
}

export interface WorkerResponse {
  readonly text?: string;
  readonly title?: string;
  /** Empty if `text` is set. */
  readonly diagnostics: readonly Diagnostic[];
}

export type WorkerMessage = WorkerResponse | { readonly progress: number };

const renderers: Record<WorkerRequest['outputFormat'], (contents: ReportContents, engine?: PageBundle) => string> = {
  main: contents => renderMainContent(contents, version).toString(),
  page: (contents, engine) => renderPage(contents, engine),
  csv: ({ blocks }) => toCsv(blocks),
};

const progressIntervalMs = 250;

function handleRequest(
  { outputFormat, script: editorScript, edited, engine }: WorkerRequest,
  reply: (reply: WorkerMessage) => void,
): void {
  let nextProgressTime = Date.now() + progressIntervalMs;
  const onProgress = (done: number, total: number): void => {
    if (Date.now() < nextProgressTime) return;
    nextProgressTime = Date.now() + progressIntervalMs;
    reply({ progress: done / total });
  };
  try {
    const script = outputFormat === 'page' ? pruneImports(editorScript) : editorScript;
    const blocks = checkReportSize(planScript(script)).run({ onProgress });
    reply({ text: renderers[outputFormat]({ script, blocks, edited }, engine), title: getPageTitle(blocks), diagnostics: [] });
  } catch (error) {
    if (!(error instanceof WcalcError)) throw error;
    reply({ diagnostics: error.diagnostics });
  }
}

export function startWorker(): void {
  onmessage = ({ data }: MessageEvent<WorkerRequest>) => handleRequest(data, reply => postMessage(reply));
}
