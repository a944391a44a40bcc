// Builds the view model of a question.
import { formatThousands } from '../base/limits.js';
import type { Question } from '../language/index.js';
import { createAbilitySummary } from './abilities-view.js';
import { createCheapestView, isCheapestSweep } from './cheapest-view.js';
import { isComparison } from './comparison.js';
import { formatTruncatedList } from './format.js';
import { createResultView } from './result-view.js';
import { createSweepView } from './sweep-view.js';
import type { View } from './view-model.js';

function describePrecision({ results }: Question): string {
  const sampled = results.filter(({ exact }) => !exact);
  if (sampled.length === 0) return 'exact';
  const formatDistinct = (values: string[]): string => formatTruncatedList([...new Set(values)], ' / ');
  const runs = formatDistinct(sampled.map(result => formatThousands(result.runs!)));
  const seed = formatDistinct(sampled.map(result => String(result.seed)));
  return `${sampled.length < results.length ? 'partly ' : ''}sampled: ${runs} runs, seed ${seed}, with 95% intervals`;
}

export function createView(question: Question): View {
  const view = (question.axes.length === 0 ? createResultView : isCheapestSweep(question) ? createCheapestView : createSweepView)(
    question,
  );
  const { data } = question.results[0];
  const abilities = createAbilitySummary(question);
  const isComplete = question.results.every(({ complete }) => complete);
  return {
    label: question.label,
    basis: `${question.game.title} · ${describePrecision(question)}${isComplete ? '' : ' · incomplete'}`,
    // The matchups of a comparison have already listed their abilities.
    abilities: isComparison(question)
      ? { notices: abilities.notices.filter(({ status }) => status === 'unsupported') }
      : abilities,
    ...view,
    notes: data ? [...view.notes, `Data: ${data.join('; ')}.`] : view.notes,
  };
}
