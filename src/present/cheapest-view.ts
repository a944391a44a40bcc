// Builds the view of `cheapest` over a list of targets: first those that no set of attackers destroys, then the most costly.
import { formatThousands } from '../base/limits.js';
import type { Question, Result } from '../language/index.js';
import { markIncomplete } from './abilities-view.js';
import { capitalize, formatPercent, missingValueText } from './format.js';
import { getNamedResults } from './sweep-layout.js';
import { createNumberColumn, createTextColumn } from './text-table.js';
import type { Highlight, ViewContent } from './view-model.js';

/** True for a sweep of one axis whose results all answer the same `cheapest` step. */
export function isCheapestSweep({ axes, results }: Question): boolean {
  const question = results[0].answers[0]?.question;
  return axes.length === 1 && /^cheapest /.test(question) && results.every(({ answers }) => answers[0].question === question);
}

function getCost({ answers }: Result): number {
  return answers[0].value ?? Number.MAX_VALUE;
}

function formatCost({ answers: [{ value }] }: Result): string {
  return value === null ? missingValueText : formatThousands(Math.round(value));
}

function formatAttackers({ allocation = [] }: Result): string {
  const names = allocation.map(({ attacker, mode }) => (mode ? `${attacker} (${mode})` : attacker));
  return names.join(', then ') || 'All in reach, which is not enough';
}

export function createCheapestView(question: Question): ViewContent {
  const getProbability = ({ chances }: Result): number => chances[question.game.objective.destructionChance!];
  const rows = getNamedResults(question).sort(
    (a, b) => getCost(b.result) - getCost(a.result) || getProbability(a.result) - getProbability(b.result),
  );
  const step = question.results[0].answers[0].question;
  const threshold = step.replace('cheapest ', '');
  const survivors = rows.filter(({ result }) => result.answers[0].value === null);
  const highlight: Highlight =
    survivors.length > 0
      ? {
          label: `Less than a ${threshold} chance to destroy`,
          value: survivors.map(({ name }) => name).join('; '),
          detail: 'Even with every attacker in reach.',
          isSentence: true,
        }
      : {
          label: `${capitalize(step)}, highest`,
          value: markIncomplete(formatCost(rows[0].result), rows[0].result),
          detail: `${rows[0].name}. The attackers can destroy any one of these with a chance of ${threshold}.`,
        };
  const table = {
    title: `The cheapest attackers for a ${threshold} chance`,
    columns: [
      createTextColumn(question.axes[0].name),
      ...['Cost', 'Destroyed'].map(createNumberColumn),
      createTextColumn('Attackers'),
    ],
    rows: rows.map(({ name, result }) => [
      name,
      formatCost(result),
      markIncomplete(formatPercent(getProbability(result)), result),
      formatAttackers(result),
    ]),
  };
  return {
    matchup: question.source,
    answers: [],
    highlights: [highlight],
    inactiveRules: [],
    tables: [table],
    histograms: [],
    resolvedMatchups: [],
    notes: [],
  };
}
