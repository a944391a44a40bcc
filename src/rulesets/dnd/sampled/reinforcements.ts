// Creatures that arrive after the first round. Until then they count as dead, which keeps them out of every turn and target list.
import type { Creature } from '../rules/creature.js';
import type { FightLog } from '../rules/log.js';
import type { CombatSide } from '../rules/side.js';

export class Reinforcements {
  /** The hit points of each creature that has yet to arrive. */
  private readonly absentHp = new Map<Creature, number>();
  /** True if the latest fight reached its round limit while a side had only absent creatures left. */
  isUndecided = false;

  constructor(
    private readonly creatures: readonly Creature[],
    private readonly sides: readonly CombatSide[],
    private readonly log: FightLog | undefined,
  ) {}

  isAbsent(creature: Creature): boolean {
    return this.absentHp.has(creature);
  }

  /** Whether each side with nobody conscious still has someone to come. */
  isAwaited(): boolean {
    const absent = [...this.absentHp.keys()];
    return this.sides.every(({ consciousCount }, index) => consciousCount > 0 || absent.some(({ side }) => side === index));
  }

  withdrawAll(): void {
    this.isUndecided = false;
    for (const creature of this.creatures) {
      if (creature.hp === 0) continue;
      this.absentHp.set(creature, creature.hp);
      creature.hp = 0;
      creature.dead = true;
    }
    for (const side of this.sides) side.recount();
  }

  admitArrivals(round: number): void {
    for (const creature of this.absentHp.keys()) {
      if (creature.profile.arrivalRound !== round) continue;
      this.restoreCreature(creature);
      this.sides[creature.side].recount();
      this.log?.addEntry(creature, 'arrives');
    }
  }

  /** Ends a fight. The sides' counts still leave out those who never arrived. */
  restoreAbsent(): void {
    this.isUndecided = this.isAwaited();
    for (const creature of this.absentHp.keys()) this.restoreCreature(creature);
  }

  private restoreCreature(creature: Creature): void {
    creature.hp = this.absentHp.get(creature)!;
    creature.dead = false;
    this.absentHp.delete(creature);
  }
}
