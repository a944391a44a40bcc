// Normalises a matchup for the solvers: casualty order, default Agility, and special attacks as profiles of their own.
import { getDefaultAgility, isAttack } from './agility.js';
import type { AttackProfile, ModelGroup, NinthAgeMatchup } from './profiles.js';

/** The indices of the groups in the order that they lose Health Points: as written, with characters last. */
export function getCasualtyOrder(unit: readonly ModelGroup[]): number[] {
  const getRank = (index: number): number => Number(unit[index].model.single === 'character');
  return [...unit.keys()].sort((a, b) => getRank(a) - getRank(b));
}

/** Impact Hits and Stomp Attacks hit automatically, with the part's Strength and AP but none of its attributes. */
function listSpecialAttacks(part: AttackProfile): AttackProfile[] {
  const { wound, strength, extraStrength, ap, extraAp } = part;
  return (['impactHits', 'stomp'] as const)
    .filter(specialAttack => part[specialAttack] !== undefined)
    .map(specialAttack => ({
      specialAttack,
      attacks: part[specialAttack],
      hit: 'auto',
      wound,
      strength,
      extraStrength,
      ap,
      extraAp,
    }));
}

function resolveAttacks(group: ModelGroup): ModelGroup {
  const isPlain = (part: AttackProfile): boolean =>
    (part.agility ?? part.extraAgility ?? part.impactHits ?? part.stomp) === undefined;
  if (group.attacks.every(isPlain)) return group;
  const attacks = group.attacks.flatMap(part => [
    ...(isAttack(part) ? [{ ...part, agility: part.agility ?? getDefaultAgility(group) }] : []),
    ...listSpecialAttacks(part),
  ]);
  return { ...group, attacks };
}

export function resolveMatchup(matchup: NinthAgeMatchup): NinthAgeMatchup {
  const resolveUnit = (unit: readonly ModelGroup[], takesCasualties: boolean): ModelGroup[] =>
    (takesCasualties && unit.length > 1 ? getCasualtyOrder(unit).map(index => unit[index]) : unit).map(resolveAttacks);
  return { ...matchup, left: resolveUnit(matchup.left, matchup.kind === 'fights'), right: resolveUnit(matchup.right, true) };
}
