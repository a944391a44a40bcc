// Parses the printed question of a step, so that a view can list its answer first and mark it in a chart.
import type { Comparison } from '../../grammar/ast.js';
import { splitCamelCase } from '../language/index.js';
import { compareValues } from '../probability/arithmetic.js';
import type { Answer } from '../rulesets/api/solution.js';
import type { Game } from '../rulesets/api/ruleset.js';
import type { Format } from './format.js';

/** Returns the key in `chances` that a question such as `chance kill` refers to, if any. */
export function findChanceKey({ chances }: Game, question: string): string | undefined {
  return Object.keys(chances).find(key => question === `chance ${splitCamelCase(key)}`);
}

/** `optimize` and `buffs` answer with a gain, which is formatted with its sign. */
export function getAnswerFormat({ question, format }: Answer): Format {
  if (!/^(optimize|buffs)\b/.test(question)) return format;
  return format === 'percent' ? 'percentGain' : 'gain';
}

export interface Threshold {
  readonly key: string;
  matches(outcome: number): boolean;
}

/** Parses a question such as `chance slain >= 3` into a metric key and a predicate on outcomes. */
export function parseThreshold({ metrics }: Game, question: string): Threshold | undefined {
  const [, name, operator, lowerBound, bound] = /^chance (.+?) (?:([<>=]+)|(\S+) to) (\S+)$/.exec(question) ?? [];
  const key = Object.keys(metrics).find(metric => splitCamelCase(metric) === name);
  const matches = (outcome: number): boolean =>
    operator
      ? compareValues(outcome, operator as Comparison, Number(bound))
      : outcome >= Number(lowerBound) && outcome <= Number(bound);
  return key === undefined ? undefined : { key, matches };
}
