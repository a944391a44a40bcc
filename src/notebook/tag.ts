// The `wcalc` template tag, for TypeScript notebooks and programs.
import { WcalcError } from '../base/diagnostic.js';
import { createFileResolver } from '../host/files.js';
import type { ImportedFile } from '../import/outline.js';
import { collectResults, version, Interpreter, type Block, type Evaluation, type Result } from '../language/index.js';
import type { ChartSpec, Row } from './chart-spec.js';
import { createChartOutput, createOutputs, listChartSpecs, listOutcomeRows, listResultRows, renderPlainText } from './outputs.js';
import { part, renderSource, type Interpolation } from './template.js';
import { findTslabDisplay } from './tslab.js';

/** The results of a script. As the last expression of a tslab cell, it displays its tables and charts. */
export class Odds implements Evaluation {
  readonly version: string = version;
  readonly results: readonly Result[];

  constructor(
    /** The script after interpolation. */
    readonly source: string,
    private readonly blocks: readonly Block[],
    private readonly imports: readonly ImportedFile[] = [],
  ) {
    this.results = collectResults(blocks);
  }

  /** The only result. Throws a `RangeError` unless the script has exactly one. */
  get result(): Result {
    if (this.results.length === 1) return this.results[0];
    throw new RangeError(`This script has ${this.results.length} results, not one. Use \`results\`.`);
  }

  /** The vega-lite specs of the charts that `show` displays. Each access returns new copies, to change and pass to `showChart`. */
  get charts(): ChartSpec[] {
    return listChartSpecs(this.blocks);
  }

  /** One row per result, with the columns of `wcalc --csv`: what was varied, `slain mean`, `kill chance` and so on. */
  get rows(): Row[] {
    return listResultRows(this.blocks);
  }

  /** One row per result, metric and outcome: what was varied, `metric`, `value`, `chance`, `atLeast` and `atMost`. */
  get outcomes(): Row[] {
    return listOutcomeRows(this.results);
  }

  /** Displays tables and charts in the running tslab cell. Outside tslab, prints the tables. */
  show(): void {
    const display = findTslabDisplay();
    if (display) createOutputs(this.blocks, this.imports).forEach(output => display(output));
    else console.log(this.toString());
  }

  toString(): string {
    return renderPlainText(this.blocks);
  }

  toJSON(): Evaluation {
    return { version: this.version, results: this.results };
  }

  /** tslab prints a cell's value with `console.log`, so the inspect hook triggers the rich display. */
  [Symbol.for('nodejs.util.inspect.custom')](depth: number, options: { depth: number | null }): string | Evaluation {
    const isNested = options.depth !== null && depth < options.depth;
    if (isNested || !findTslabDisplay()) return this.toJSON();
    this.show();
    return '';
  }
}

/** Displays a vega-lite spec in the running tslab cell. Outside tslab, prints its title. Throws if vega-lite rejects `spec`. */
export function showChart(spec: ChartSpec): void {
  if (typeof spec !== 'object' || spec === null || Array.isArray(spec))
    throw new TypeError('`spec` must be one vega-lite specification, such as `odds.charts[0]`.');
  const title = [spec.title?.text ?? spec.title ?? spec.description ?? 'untitled'].flat().join(' ');
  // The copy keeps vega from marking the caller's rows, and later changes to `spec` from reaching a queued message.
  const output = createChartOutput(JSON.parse(JSON.stringify(spec)), title);
  const display = findTslabDisplay();
  if (display) display(output);
  else console.log(output['text/plain']);
}

export type Tag = (template: TemplateStringsArray, ...values: readonly Interpolation[]) => Odds;

/** Returns a tag that keeps its definitions and ruleset between calls. A failed script leaves them unchanged. */
export function session(): Tag {
  let imports: ImportedFile[] = [];
  const resolve = createFileResolver(
    message => console.warn(message),
    file => imports.push(file),
  );
  const interpreter = new Interpreter({ resolve });
  return (template, ...values) => {
    const source = renderSource(part(template, ...values));
    imports = [];
    try {
      return new Odds(source, interpreter.run(source), imports);
    } catch (error) {
      // Make tslab print the diagnostic message instead of a stack trace.
      if (error instanceof WcalcError && findTslabDisplay())
        Object.assign(error, { [Symbol.for('nodejs.util.inspect.custom')]: () => error.message });
      throw error;
    }
  };
}

/** Runs a script in a new interpreter: wcalc`10 x A2 BS3+ S${strength} vs T4 Sv3+`. Throws a `WcalcError` if it is invalid. */
export const wcalc: Tag = (template, ...values) => session()(template, ...values);
