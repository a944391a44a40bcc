// The answers and tables of `allocate`.
import { computeDotProduct, listBits } from '../../../probability/assignment/problem.js';
import { countModels } from '../../../rulesets/api/matchup.js';
import type { AllocationEntry, Answer, Table } from '../../../rulesets/api/solution.js';
import { formatPercent, formatRounded } from '../../../rulesets/shared/explanation-text.js';
import type { AllocationObjective } from './definitions.js';
import { computeTotal, roundDifference, type AllocationPlan } from './optimize.js';
import type { Scenario } from './scenario.js';
import { getKillProbability, type AttackAction, type TargetOutcome } from './target-model.js';

const valueLabels: Record<AllocationObjective, readonly [withPoints: string, withoutPoints: string]> = {
  models: ['Points of models slain', 'Models slain'],
  kills: ['Points of units destroyed', 'Units destroyed'],
  wounds: ["Points' worth of wounds removed", "Models' worth of wounds removed"],
};

export interface AllocationReport {
  readonly answers: readonly Answer[];
  readonly tables: readonly Table[];
  readonly allocation: readonly AllocationEntry[];
  readonly notes: readonly string[];
}

/** The attackers of `actions` in firing order, each with its mode, and its weapons if only some of them fire. */
export function formatActions(actions: readonly AttackAction[], { attackers, items }: Scenario): string {
  const formatAction = ({ attackerIndex, option, mask }: AttackAction): string => {
    const weapons = listBits(mask).map(index => items[index].weapons);
    const isWhole = weapons.length === items.filter(item => item.attackerIndex === attackerIndex).length;
    const details = [...(isWhole ? [] : weapons), option.label].filter(Boolean).join(', ');
    return attackers[attackerIndex].label + (details && ` (${details})`);
  };
  return actions.map(formatAction).join(', then ');
}

function formatRemainder({ model, states }: TargetOutcome, quantity: 'slain' | 'damage', total: number): string {
  return `${Math.max(0, total - computeDotProduct(states, model[quantity])).toFixed(1)} of ${total}`;
}

function createAnswers({ outcomes, naiveOutcomes, upperBound }: AllocationPlan, question: string, valueLabel: string): Answer[] {
  const [total, naiveTotal] = [computeTotal(outcomes), computeTotal(naiveOutcomes)];
  const gain = roundDifference(total - naiveTotal);
  const gap = roundDifference((upperBound ?? total) - total);
  const weighting = outcomes.some(({ model }) => model.target.priority !== 1) ? ', weighted by priority' : '';
  const quality = gap === 0 ? 'No plan does better.' : 'This is the best plan that a search found.';
  const answers: Answer[] = [
    { question, value: total, format: 'number', text: `${valueLabel} on average${weighting}. ${quality}` },
    {
      question: 'gain over the naive plan',
      value: gain,
      format: 'number',
      text: `Sending each attacker at its own best target gives ${gain === 0 ? 'the same' : formatRounded(naiveTotal)}.`,
    },
  ];
  if (upperBound === undefined) return answers;
  const text = `No plan exceeds this, so the plan is within ${formatPercent(gap && gap / upperBound)} of the best.`;
  return [...answers, { question: 'upper bound', value: total + gap, format: 'number', text }];
}

function createTargetTable({ outcomes }: AllocationPlan, scenario: Scenario): Table {
  return {
    title: 'Who fires at each target',
    columns: [
      { name: 'Target', format: 'text' },
      { name: 'Destroyed', format: 'percent' },
      { name: 'Models left', format: 'number' },
      { name: 'Wounds left', format: 'number' },
      { name: 'Attackers', format: 'text' },
    ],
    rows: outcomes.map(outcome => [
      outcome.model.target.label,
      getKillProbability(outcome),
      formatRemainder(outcome, 'slain', countModels(outcome.model.target.groups)),
      formatRemainder(outcome, 'damage', outcome.model.wounds),
      formatActions(outcome.actions, scenario) || 'none',
    ]),
  };
}

function createAttackerTable(allocation: readonly AllocationEntry[]): Table {
  return {
    title: 'The cost of sending one attacker elsewhere',
    columns: [
      ...['Attacker', 'Target', 'Next best target'].map(name => ({ name, format: 'text' }) as const),
      { name: 'Cost', format: 'number' },
    ],
    rows: allocation.map(({ attacker, weapons, target, nextBest }) => [
      weapons === undefined ? attacker : `${attacker}: ${weapons}`,
      target ?? 'none in reach',
      nextBest?.target ?? 'none',
      nextBest?.cost ?? '',
    ]),
  };
}

function createComparisonTable({ outcomes, naiveOutcomes }: AllocationPlan, valueLabel: string): Table {
  const planNames = ['This plan', 'Naive plan'];
  return {
    title: `${valueLabel}, by target`,
    columns: [{ name: 'Target', format: 'text' }, ...planNames.map(name => ({ name, format: 'number' }) as const)],
    rows: outcomes.flatMap(({ model, actions, value }, index) =>
      actions.length + naiveOutcomes[index].actions.length > 0 ? [[model.target.label, value, naiveOutcomes[index].value]] : [],
    ),
    chart: { kind: 'bars', columns: planNames, axis: `${valueLabel}, on average` },
  };
}

function listEntries({ choices, outcomes }: AllocationPlan, { attackers, items, targets }: Scenario): AllocationEntry[] {
  return choices.map(({ targetIndex, nextBest }, itemIndex) => {
    const { attackerIndex, weapons } = items[itemIndex];
    const action =
      targetIndex === undefined ? undefined : outcomes[targetIndex].actions.find(({ mask }) => mask & (1 << itemIndex));
    return {
      attacker: attackers[attackerIndex].label,
      weapons,
      target: targetIndex === undefined ? null : targets[targetIndex].label,
      mode: action?.option.label || undefined,
      nextBest: nextBest && { target: targets[nextBest.targetIndex].label, cost: nextBest.cost },
    };
  });
}

export function reportAllocation(
  plan: AllocationPlan,
  scenario: Scenario,
  objective: AllocationObjective,
  question: string,
): AllocationReport {
  const valueLabel = valueLabels[objective][Number(scenario.targets[0].points === undefined)];
  const allocation = listEntries(plan, scenario);
  return {
    answers: createAnswers(plan, question, valueLabel),
    tables: [createTargetTable(plan, scenario), createAttackerTable(allocation), createComparisonTable(plan, valueLabel)],
    allocation,
    notes: ['Every target is chosen before any dice are rolled, and attackers on one target fire in the order written.'],
  };
}
