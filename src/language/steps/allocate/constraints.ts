// Resolves the steps that name units to the indices of those units.
import { quoteString } from '../../../base/source.js';
import { findClosest } from '../../binding/suggestions.js';
import { throwStepError, type StepClause } from '../step.js';
import { cannotReachStep, distanceStep, priorityStep, reachesStep, splitStep } from './definitions.js';

export interface AttackerConstraints {
  /** For each target. */
  readonly canReach: readonly boolean[];
  /** For each target, the clause that gives the distance to it. */
  readonly distances: readonly (StepClause | undefined)[];
  readonly isSplit: boolean;
}

export interface Constraints {
  readonly attackers: readonly AttackerConstraints[];
  /** For each target. */
  readonly priorities: readonly number[];
}

/** A name such as `heavy_squad` also matches the label "Heavy Squad". */
function normalizeLabel(label: string): string {
  return label
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();
}

function findUnitIndex(clause: StepClause, label: string, labels: readonly string[], role: string): number {
  const keys = labels.map(normalizeLabel);
  const index = keys.indexOf(normalizeLabel(label));
  if (index !== keys.lastIndexOf(normalizeLabel(label)))
    throwStepError(
      clause,
      `More than one ${role} is named ${quoteString(label)}.`,
      'Give each its own label, as in `{"first": squad}`.',
    );
  if (index >= 0) return index;
  const closest = findClosest(normalizeLabel(label), keys);
  return throwStepError(
    clause,
    `No ${role} is named ${quoteString(label)}.`,
    closest === undefined
      ? `Use one of ${labels.map(quoteString).join(', ')}.`
      : `Did you mean ${quoteString(labels[keys.indexOf(closest)])}?`,
  );
}

export function resolveConstraints(
  clauses: readonly StepClause[],
  attackerLabels: readonly string[],
  targetLabels: readonly string[],
): Constraints {
  const attackers = attackerLabels.map(() => ({
    included: new Set<number>(),
    excluded: new Set<number>(),
    distances: [] as StepClause[],
    isSplit: false,
  }));
  const priorityClauses: StepClause[] = [];
  for (const clause of clauses) {
    const { definition, value, qualifiers } = clause;
    const getAttacker = (label: string): (typeof attackers)[number] =>
      attackers[findUnitIndex(clause, label, attackerLabels, 'attacker')];
    const findTargets = (labels: readonly string[]): number[] =>
      labels.map(label => findUnitIndex(clause, label, targetLabels, 'target'));
    const storeOnce = (clauseByTarget: StepClause[], labels: readonly string[]): void => {
      for (const index of findTargets(labels)) {
        if (clauseByTarget[index])
          throwStepError(clause, `${definition.name} is given twice for ${quoteString(targetLabels[index])}.`, 'Keep one.');
        clauseByTarget[index] = clause;
      }
    };
    if (definition === reachesStep || definition === cannotReachStep) {
      const { included, excluded } = getAttacker(value as string);
      for (const index of findTargets(qualifiers)) {
        (definition === reachesStep ? included : excluded).add(index);
        if (included.has(index) && excluded.has(index))
          throwStepError(clause, `${quoteString(targetLabels[index])} is both in reach and out of reach.`, 'Keep one.');
      }
    } else if (definition === distanceStep) storeOnce(getAttacker(qualifiers[0]).distances, qualifiers.slice(1));
    else if (definition === priorityStep) storeOnce(priorityClauses, qualifiers);
    else if (definition === splitStep)
      for (const attacker of qualifiers.length > 0 ? qualifiers.map(getAttacker) : attackers) attacker.isSplit = true;
  }
  return {
    attackers: attackers.map(({ included, excluded, distances, isSplit }) => ({
      canReach: targetLabels.map((_, index) => (included.size === 0 || included.has(index)) && !excluded.has(index)),
      distances,
      isSplit,
    })),
    priorities: targetLabels.map((_, index) => (priorityClauses[index]?.value as number | undefined) ?? 1),
  };
}

/** The steps that impose `constraints` on the target at `targetIndex` alone, for a matchup that lists no other target. */
export function restrictToTarget(
  { attackers }: Constraints,
  attackerLabels: readonly string[],
  targetLabel: string,
  targetIndex: number,
  goal: StepClause,
): StepClause[] {
  return attackers.flatMap(({ canReach, distances }, index) => {
    const label = attackerLabels[index];
    if (!canReach[targetIndex]) return { ...goal, definition: cannotReachStep, value: label, qualifiers: [targetLabel] };
    const distance = distances[targetIndex];
    return distance ? { ...distance, qualifiers: [label, targetLabel] } : [];
  });
}
