// The library: `import { evaluate } from 'wcalc'`.
import { resolveFile } from './host/files.js';
import {
  createEvaluation,
  Interpreter,
  type Evaluation,
  type ScriptOptions,
  type RunOptions,
  type Resolve,
} from './language/index.js';

export { WcalcError, type Diagnostic } from './base/diagnostic.js';
export {
  version,
  Interpreter,
  type Block,
  type Question,
  type Evaluation,
  type Snapshot,
  type Metric,
  type Resolve,
  type Result,
  type AbilityReport,
} from './language/index.js';
export type { ChartSpec, Row } from './notebook/chart-spec.js';
export { session, showChart, wcalc, type Odds, type Tag } from './notebook/tag.js';
export { part, raw, type Interpolation, type Part } from './notebook/template.js';
export type { Answer, Table } from './rulesets/api/solution.js';

export interface EvaluateOptions extends ScriptOptions, Pick<RunOptions, 'onProgress'> {
  /** By default, imports are read from files. */
  readonly resolve?: Resolve;
}

/** Runs a script. A bad one throws a `WcalcError` with its `diagnostics`. */
export function evaluate(source: string, options: EvaluateOptions = {}): Evaluation {
  return createEvaluation(new Interpreter({ resolve: options.resolve ?? resolveFile }).run(source, options));
}
