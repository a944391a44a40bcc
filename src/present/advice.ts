// The headline of an `optimize` question: the optimizer's instructions.
import { partitionBy } from '../base/collections.js';
import type { Answer } from '../rulesets/api/solution.js';
import { formatTruncatedList } from './format.js';
import type { NamedResult } from './sweep-layout.js';
import type { Highlight } from './view-model.js';

/** Undefined unless `answer` is an optimizer's, whose text is its instructions and then one sentence that gives their effect. */
export function createAdviceHighlight(answer: Answer | undefined): Highlight | undefined {
  if (!answer?.text || !/^optimize\b/.test(answer.question)) return undefined;
  const [, value = answer.text, detail] = /^(.*\.) ([A-Z].*)$/s.exec(answer.text) ?? [];
  return { label: 'What to do', value, detail, isSentence: true };
}

/** The most frequent instructions of a sweep's optimizer, with the results that they apply to. */
export function createSweepAdviceHighlights(namedResults: readonly NamedResult[]): Highlight[] {
  const advisedResults = namedResults.flatMap(({ name, result }) =>
    result.answers
      .flatMap(answer => createAdviceHighlight(answer) ?? [])
      .slice(0, 1)
      .map(highlight => ({ name, highlight })),
  );
  const [largestGroup] = partitionBy(advisedResults, ({ highlight }) => highlight.value).sort((a, b) => b.length - a.length);
  if (!largestGroup) return [];
  const detail =
    largestGroup.length === namedResults.length
      ? 'For all alike.'
      : `For ${formatTruncatedList(largestGroup.map(({ name }) => name))}. The table has the others.`;
  return [{ ...largestGroup[0].highlight, detail }];
}
