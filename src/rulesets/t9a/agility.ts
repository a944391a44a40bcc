// The order of attacks. Agility belongs to each attack, so that a rider and a mount strike in different steps.
import { getUnitRule, type AttackProfile, type NinthAgeMatchup, type ModelGroup } from './profiles.js';

/** The attacks that each side makes simultaneously. */
export interface InitiativeStep {
  readonly agility: number;
  readonly left: readonly AttackProfile[];
  readonly right: readonly AttackProfile[];
}

const specialAttackSteps = { impactHits: 10, stomp: 0 };

/** False for the profile that `Agi` alone creates, and for a part that has only Impact Hits or Stomp Attacks. */
export function isAttack(profile: AttackProfile): boolean {
  if (profile.impactHits !== undefined || profile.stomp !== undefined)
    return (profile.attacks ?? profile.hit ?? profile.offence) !== undefined;
  return Object.keys(profile).some(key => key !== 'agility' && key !== 'extraAgility');
}

/** The distinct Agility values of `attacks`, in descending order. */
export function listAgilities(attacks: readonly AttackProfile[]): number[] {
  return [...new Set(attacks.flatMap(({ agility }) => agility ?? []))].sort((a, b) => b - a);
}

/** An attack without `Agi` defaults to the Agility of its group, if the group has exactly one. */
export function getDefaultAgility({ attacks }: Pick<ModelGroup, 'attacks'>): number | undefined {
  const agilities = listAgilities(attacks);
  return agilities.length === 1 ? agilities[0] : undefined;
}

/** The steps of one round, by descending Agility. Without Agility, the left side strikes first. */
export function getInitiativeSteps(matchup: NinthAgeMatchup, isFirstRound: boolean): InitiativeStep[] {
  const steps = new Map<number, { agility: number; left: AttackProfile[]; right: AttackProfile[] }>();
  for (const side of ['left', 'right'] as const) {
    const chargeBonus = isFirstRound && getUnitRule(matchup[side], 'charged') ? 1 : 0;
    for (const attack of matchup[side].flatMap(({ attacks }) => attacks)) {
      const { specialAttack, agility: written, extraAgility = 0 } = attack;
      const modified = written === undefined ? (side === 'left' ? 2 : 1) : written + extraAgility + chargeBonus;
      const agility = specialAttack
        ? specialAttackSteps[specialAttack]
        : Math.max(0, Math.min(modified, Math.max(10, written ?? 0)));
      if (!steps.has(agility)) steps.set(agility, { agility, left: [], right: [] });
      steps.get(agility)![side].push(attack);
    }
  }
  return [...steps.values()].sort((a, b) => b.agility - a.agility);
}
