// Renders a report as a notebook for the native kernel: one cell per matchup, with its outputs.
import { kernelSpec, languageInfo } from '../kernel/metadata.js';
import type { Block } from '../language/index.js';
import { createOutputs } from '../notebook/outputs.js';
import type { ReportContents } from './contents.js';
import { renderBlockMarkdown } from './markdown.js';
import { getIndentationAt, inlineImports, parseStatements } from './portable-script.js';

interface ScriptSegment {
  readonly code: string;
  /** The result of `code`, or the title or note that follows it. */
  readonly block?: Block;
}

/** Splits the script after each statement that produces a block. */
function splitScript(source: string, blocks: readonly Block[]): ScriptSegment[] {
  let offset = 0;
  const consumeUntil = (end: number): string => {
    const start = offset + /^[\s;]*/.exec(source.slice(offset, end))![0].length;
    offset = end;
    return start < end ? getIndentationAt(source, start) + source.slice(start, end).replace(/[\s;]+$/, '') : '';
  };
  const outputStatements = parseStatements(source).filter(({ kind }) => !['let', 'ruleset', 'import'].includes(kind));
  const segments = outputStatements.map(({ span: { start, end } }, index): ScriptSegment => {
    const block = blocks[index];
    const code = consumeUntil(block.kind === 'question' ? end + /^(?:[ \t]*#.*)?/.exec(source.slice(end))![0].length : start);
    offset = Math.max(offset, end);
    return { code, block };
  });
  return [...segments, { code: consumeUntil(source.length) }];
}

export function renderNotebook({ script, blocks }: ReportContents): string {
  let executionCount = 0;
  const cells = splitScript(inlineImports(script), blocks).flatMap(({ code, block }) => {
    const outputs = createOutputs(block?.kind === 'question' ? [block] : []).map(data => ({
      output_type: 'display_data',
      data,
      metadata: {},
    }));
    return [
      ...(code ? [{ cell_type: 'code', execution_count: ++executionCount, source: code, outputs }] : []),
      ...(block && block.kind !== 'question' ? [{ cell_type: 'markdown', source: renderBlockMarkdown(block) }] : []),
    ];
  });
  const notebook = {
    cells: cells.map((cell, index) => ({ id: `cell-${index + 1}`, metadata: {}, ...cell })),
    metadata: { kernelspec: kernelSpec, language_info: languageInfo },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(notebook, undefined, 1)}\n`;
}
