// An activation as one set of transition matrices for each weapon, which can be composed in any order.
import { partitionBy } from '../../../base/collections.js';
import { sumArray } from '../../../probability/arrays.js';
import { Distribution } from '../../../probability/distribution.js';
import {
  applyTransitions,
  createPointMass,
  type StateVector,
  type TransitionOperator,
} from '../../../probability/markov-chain.js';
import { SparseMatrix, type StepCounter } from '../../../probability/sparse-matrix.js';
import type { AllocationStateSpace } from '../allocation/state-space.js';
import type { ModelGroup } from '../rules/profiles.js';
import {
  defersDevastatingWounds,
  findSharedUses,
  hasCriticalMortalWounds,
  type ResolvedAttack,
} from '../rules/resolved-attack.js';
import { getStateSpace } from '../solver/activation.js';
import { AttackOperator, hasUniformSaves, type AttackBranch } from '../solver/attack-operator.js';
import { sumRows } from '../solver/joint-states.js';
import type { TargetContext } from '../solver/target-context.js';

/** The phases at the end of an activation, in order. */
const phases = { devastating: 0, criticalMortal: 1, otherMortal: 2 };

/** One deferred wound, or all the mortal wounds of a weapon that need no attack. */
interface DeferredEffect {
  readonly id: number;
  readonly phase: number;
  readonly matrix: SparseMatrix;
}

/** What an activation carries between weapons, besides the target's state. Instances are interned. */
export interface Carry {
  /** In the order of resolution. */
  readonly queue: readonly DeferredEffect[];
  /** The bit set of the spent single uses that weapons share. */
  readonly spentMask: number;
  /** The carry after the first effect of `queue` is resolved. Undefined if `queue` is empty. */
  readonly rest: Carry | undefined;
  /** Memoised by weapon index. */
  readonly transitions: (readonly Transition[] | undefined)[];
}

/** One outcome of a weapon. Each row of `matrix` sums to `probability`. */
interface Outcome {
  readonly probability: number;
  readonly matrix: SparseMatrix;
  readonly effects: readonly DeferredEffect[];
  readonly spentMask: number;
}

export interface Transition {
  readonly probability: number;
  readonly matrix: SparseMatrix;
  readonly next: Carry;
}

export class ActivationModel {
  /** Includes the layers of single-use rules. The first layer holds the unit's states with nothing spent. */
  readonly stateCount: number;
  readonly emptyCarry: Carry;
  /** False if mortal wounds on criticals differ between weapons. The solver then resolves them in an order that the model lacks. */
  readonly isExact: boolean;
  /** By weapon index. Undefined for a weapon that does not attack in this activation. */
  private readonly operators: (AttackOperator | undefined)[];
  /** By weapon index: the bit set of the weapons whose attacks are pooled with it. */
  private readonly poolMasks: number[];
  private readonly stateSpace: AllocationStateSpace;
  private readonly sharedUses: ReturnType<typeof findSharedUses>;
  private readonly identityMatrix: SparseMatrix;
  private readonly carries = new Map<string, Carry>();
  private readonly effects = new Map<object, DeferredEffect>();
  private readonly outcomeCache = new Map<number, Outcome[]>();

  /** `weapons` has one group for each position of an order. */
  constructor(
    resolvedAttacks: readonly ResolvedAttack[],
    weapons: readonly ModelGroup[],
    targetContext: TargetContext,
    readonly counter: StepCounter,
  ) {
    const stateSpace = (this.stateSpace = getStateSpace(resolvedAttacks, targetContext, false));
    const operators = resolvedAttacks.map(attack => new AttackOperator(attack, defersDevastatingWounds(attack), stateSpace));
    this.stateCount = stateSpace.states;
    this.operators = weapons.map(weapon => operators.find(({ attack }) => attack.groups.includes(weapon)));
    this.poolMasks = this.operators.map(operator =>
      this.operators.reduce((mask, other, weapon) => (other === operator ? mask | (1 << weapon) : mask), 0),
    );
    this.sharedUses = findSharedUses(resolvedAttacks);
    this.identityMatrix = this.createMatrix(start => start);
    this.emptyCarry = this.internCarry([], 0);
    const deferring = operators.filter(operator => operator.defersMortalWounds && hasCriticalMortalWounds(operator.attack));
    this.isExact = new Set(deferring.map(operator => operator.mortal)).size <= 1;
  }

  /** The outcomes of `weapon` after the weapons in the bit set `usedMask`. A pool attacks at the position of its first weapon. */
  getTransitions(weapon: number, usedMask: number, carry: Carry): readonly Transition[] {
    if (!this.operators[weapon] || usedMask & this.poolMasks[weapon])
      return [{ probability: 1, matrix: this.identityMatrix, next: carry }];
    return (carry.transitions[weapon] ??= this.getOutcomes(weapon, carry.spentMask).map(outcome =>
      this.createTransition(carry, outcome),
    ));
  }

  /** True if swapping the two weapons changes nothing when they are adjacent, because their wounds are steps of the same chain. */
  doWeaponsCommute(firstWeapon: number, secondWeapon: number): boolean {
    const [first, second] = [this.operators[firstWeapon]?.attack, this.operators[secondWeapon]?.attack];
    if (!first || !second || first === second) return true;
    const { stateSpace } = this;
    const { poolsAttacks } = first.context.edition;
    const hasOnlyPlainWounds = (attack: ResolvedAttack): boolean =>
      !attack.variants &&
      attack.mortals.max === 0 &&
      !hasCriticalMortalWounds(attack) &&
      (!poolsAttacks || (attack.devastating ?? attack.damageProfiles) === attack.damageProfiles);
    return (
      !stateSpace.tracksSingleUses &&
      !(first.singleUseBits & second.singleUseBits) &&
      [first, second].every(hasOnlyPlainWounds) &&
      first.damageProfiles === second.damageProfiles &&
      first.context.weapon.precision === second.context.weapon.precision &&
      (!first.devastating || !second.devastating || first.devastating === second.devastating) &&
      ([first, second].every(attack => hasUniformSaves(attack, stateSpace)) ||
        (!poolsAttacks && JSON.stringify(first.saves) === JSON.stringify(second.saves)))
    );
  }

  /** `next` is interned on first access, because most transitions are below the search's threshold. */
  private createTransition(carry: Carry, { probability, matrix, effects, spentMask }: Outcome): Transition {
    return new LazyTransition(probability, matrix, () =>
      this.internCarry(
        [...carry.queue, ...effects].sort((a, b) => a.phase - b.phase),
        carry.spentMask | spentMask,
      ),
    );
  }

  private createMatrix(apply: (start: StateVector) => StateVector): SparseMatrix {
    return new SparseMatrix(this.stateCount, state => apply(createPointMass(state, this.stateCount)), this.counter);
  }

  private internCarry(queue: readonly DeferredEffect[], spentMask: number): Carry {
    const key = `${spentMask} ${queue.map(({ id }) => id).join('.')}`;
    this.counter.addSteps(500 + 50 * queue.length);
    let carry = this.carries.get(key);
    if (!carry) {
      const rest = queue.length > 0 ? this.internCarry(queue.slice(1), 0) : undefined;
      this.carries.set(key, (carry = { queue, spentMask, rest, transitions: this.operators.map(() => undefined) }));
    }
    return carry;
  }

  private internEffect(key: object, phase: number, apply: (start: StateVector) => StateVector): DeferredEffect {
    if (!this.effects.has(key)) this.effects.set(key, { id: this.effects.size, phase, matrix: this.createMatrix(apply) });
    return this.effects.get(key)!;
  }

  private listEffects(operator: AttackOperator, branch: AttackBranch): DeferredEffect[] {
    const repeatWound = (kind: 'devastating' | 'variantDevastating' | 'mortal', phase: number): DeferredEffect[] =>
      Array.from({ length: branch[kind] }, () => {
        const woundOperator: TransitionOperator = operator[kind];
        return this.internEffect(woundOperator, phase, start => applyTransitions(woundOperator, start, Distribution.constant(1)));
      });
    const hasOtherMortals = operator.defersMortalWounds && operator.attack.mortals.max > 0;
    return [
      ...repeatWound('devastating', phases.devastating),
      ...repeatWound('variantDevastating', phases.devastating),
      ...repeatWound('mortal', phases.criticalMortal),
      ...(hasOtherMortals
        ? [this.internEffect(operator, phases.otherMortal, start => operator.applyMortalWounds(start, true))]
        : []),
    ];
  }

  private getOutcomes(weapon: number, carriedMask: number): Outcome[] {
    const operator = this.operators[weapon]!;
    const uses = this.sharedUses.flatMap(({ bit, sharers }, index) =>
      sharers.includes(operator.attack) ? [{ bit, mask: 1 << index }] : [],
    );
    const spentBits = uses.reduce((bits, { bit, mask }) => (carriedMask & mask ? bits | bit : bits), 0);
    const cacheKey = spentBits * this.operators.length + weapon;
    if (this.outcomeCache.has(cacheKey)) return this.outcomeCache.get(cacheKey)!;

    // The branches have the same deferred counts and probabilities from every state.
    const branchesByState: AttackBranch[][] = [];
    const getBranches = (state: number): AttackBranch[] =>
      (branchesByState[state] ??= operator.applyBranching(createPointMass(state, this.stateCount), spentBits));
    const getSpentMask = (branch: AttackBranch): number =>
      uses.reduce((spentMask, { bit, mask }) => (branch.spentBits & bit ? spentMask | mask : spentMask), 0);
    const outcomes = partitionBy(
      [...getBranches(0).entries()],
      ([, branch]) => `${branch.devastating} ${branch.variantDevastating} ${branch.mortal} ${getSpentMask(branch)}`,
    ).map((entries): Outcome => {
      const computeRow = (state: number): StateVector => sumRows(entries.map(([index]) => getBranches(state)[index].states));
      const [[, branch]] = entries;
      return {
        probability: sumArray(computeRow(0)),
        matrix: new SparseMatrix(this.stateCount, computeRow, this.counter),
        effects: this.listEffects(operator, branch),
        spentMask: getSpentMask(branch),
      };
    });
    this.outcomeCache.set(cacheKey, outcomes);
    return outcomes.sort((a, b) => b.probability - a.probability);
  }
}

class LazyTransition implements Transition {
  private carry: Carry | undefined = undefined;

  constructor(
    readonly probability: number,
    readonly matrix: SparseMatrix,
    private readonly computeNext: () => Carry,
  ) {}

  get next(): Carry {
    return (this.carry ??= this.computeNext());
  }
}
