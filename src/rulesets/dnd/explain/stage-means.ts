// The mean at each stage of an attack, ignoring the target's hit points.
import { Combatants } from '../rules/combatants.js';
import { toAttackerProfile, hasDependentAttacks } from '../rules/profile-queries.js';
import type { DndMatchup, GroupProfile } from '../rules/profiles.js';
import { solveRounds } from '../exact/rounds.js';

const stageNames = ['attacks', 'hits', 'failedSaves', 'damage'] as const;
type StageMeans = Record<(typeof stageNames)[number], number>;

export function computeStageMeans({ left, steps }: DndMatchup, { model }: GroupProfile): StageMeans {
  const stages = { attacks: 0, hits: 0, failedSaves: 0, damage: 0 };
  const accumulate = (attackers: readonly GroupProfile[], copies: number): void => {
    const combatants = new Combatants(attackers.map(toAttackerProfile), [{ model, attacks: [] }]);
    for (const totals of solveRounds(combatants, steps.rounds ?? 1, { meansOnly: true }).stepTotals)
      for (const name of stageNames) stages[name] += copies * totals[name];
  };
  if (hasDependentAttacks(left, model)) accumulate(left, 1);
  else for (const group of left) accumulate([{ ...group, count: 1 }], group.count ?? 1);
  return stages;
}
