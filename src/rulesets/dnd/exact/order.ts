// `optimize order` splits each attack into its own group. Turns belong to creatures, so this merges the groups again.
import { throwDiagnostic } from '../../../base/diagnostic.js';
import { getStepSpan } from '../../api/matchup.js';
import type { CreatureGroup, DndMatchup } from '../rules/profiles.js';

export function mergeSplitCreatures(matchup: DndMatchup): DndMatchup {
  if (!matchup.steps.optimizeOrder || matchup.kind === 'fights') return matchup;
  // Attacks of one creature share the same `model` object.
  const creatures = new Map<object, CreatureGroup>();
  for (const group of matchup.left) {
    const existing = creatures.get(group.model);
    const clauses = existing && {
      model: existing.clauses.model,
      attacks: [...existing.clauses.attacks, ...group.clauses.attacks],
    };
    creatures.set(group.model, clauses ? { ...existing, attacks: [...existing.attacks, ...group.attacks], clauses } : group);
  }
  const left = [...creatures.values()];
  if (left.length > 1 && left.some(({ attacks }) => attacks.length > 1)) {
    const fix = "Order one creature's attacks, or creatures that have one kind of attack each.";
    throwDiagnostic(
      'step',
      getStepSpan(matchup, 'optimizeOrder'),
      'Creatures take whole turns, so their attacks cannot be shuffled together.',
      fix,
    );
  }
  return { ...matchup, left };
}
