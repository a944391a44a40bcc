// The record embedded in a report. Fields of a released format must keep their meaning; add a new format instead.
import { version, type Question, type Result } from '../language/index.js';
import { getQuestions, type ReportContents } from './contents.js';
import type { PortableScript } from './portable-script.js';

export const recordFormat = 1;
export const recordId = 'wcalc-record';
export const engineId = 'wcalc-engine';
export const importersId = 'wcalc-importers';

/** The bundled code of the interactive page. */
export interface PageBundle {
  readonly code: string;
  /** The base64 SHA-256 of `code`. The Content Security Policy allows only this script. */
  readonly digest: string;
  /** If true, the page opens with the editor visible and an example for each game. */
  readonly playground?: boolean;
  /** The import worker's code as base64 of zlib data. Only the playground embeds it. */
  readonly importers?: string;
}

/** Keys are paths in the `--json` output: `metrics.damage.mean`, `chances.kill`, `answers.0.value`. */
export type RecordedValues = Readonly<Record<string, number | null>>;

export interface QuestionRecord {
  readonly ruleset: string;
  /** The distinct seeds of the sampled results. */
  readonly seeds: readonly number[];
  readonly results: readonly RecordedValues[];
}

export interface ReportRecord extends PortableScript {
  readonly format: typeof recordFormat;
  readonly version: string;
  readonly edited: boolean;
  readonly questions: readonly QuestionRecord[];
}

/** Limits the record's size for large sweeps. Further results can be recomputed from the script. */
const maxRecordedResults = 200;

function getRecordedValues({ metrics, chances, answers }: Result): RecordedValues {
  const entries: [string, number | null][] = [
    ...Object.entries(metrics).flatMap(([key, metric]) =>
      (['mean', 'stdDev'] as const).map((name): [string, number] => [`metrics.${key}.${name}`, metric[name]]),
    ),
    ...Object.entries(chances).map(([key, probability]): [string, number] => [`chances.${key}`, probability]),
    ...answers.map(({ value }, index): [string, number | null] => [`answers.${index}.value`, value]),
  ];
  // Keep 12 significant digits, because rounding error may differ between JavaScript engines.
  return Object.fromEntries(entries.map(([name, value]) => [name, value && Number(value.toPrecision(12))]));
}

function createQuestionRecord({ game, results }: Question): QuestionRecord {
  return {
    ruleset: game.name,
    seeds: [...new Set(results.flatMap(({ seed }) => seed ?? []))],
    results: results.slice(0, maxRecordedResults).map(getRecordedValues),
  };
}

export function createReportRecord({ script: { source, imports }, blocks, edited }: ReportContents): ReportRecord {
  return { format: recordFormat, version, edited, source, imports, questions: getQuestions(blocks).map(createQuestionRecord) };
}
