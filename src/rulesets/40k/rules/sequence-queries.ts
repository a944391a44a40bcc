// Scalar and structural questions about an attack sequence, each afterCounterattack by one algebra.
import type { Dice } from '../../../../grammar/ast.js';
import { formatDice } from '../../../../grammar/dice-format.js';
import { getBounds } from '../../../probability/dice-bounds.js';
import type { AttackSequence, OutcomeAlgebra, RollStage } from './attack-sequence.js';

/** The value of each event in a weighted count. The default is 0. */
export interface EventWeights {
  readonly hit?: number;
  /** A constant, or a function of the wound's variant. */
  readonly ordinary?: number | ((variant: number) => number);
  readonly devastating?: number | ((variant: number) => number);
  readonly mortal?: number;
}

/** A weighted count of events. `evaluateDice` and `roll` select the statistic, such as the mean or the maximum. */
export function createCountingAlgebra(
  { hit = 0, ordinary = 0, devastating = 0, mortal = 0 }: EventWeights,
  evaluateDice: (dice: Dice) => number,
  roll: OutcomeAlgebra<number>['roll'],
): OutcomeAlgebra<number> {
  // Exploding dice have an infinite maximum, and 0 * Infinity is NaN.
  const repeat = (value: number, count: Dice): number => value && value * evaluateDice(count);
  return {
    ordinaryWound: typeof ordinary === 'number' ? () => ordinary : ordinary,
    devastatingWound: typeof devastating === 'number' ? () => devastating : devastating,
    mortalWounds: count => repeat(mortal, count),
    hit: value => hit + value,
    add: (first, second) => first + second,
    repeat,
    roll,
  };
}

export function getMaxRoll(dice: Dice | undefined): number {
  return dice === undefined ? 0 : typeof dice === 'number' ? dice : getBounds(dice)[1];
}

function selectMax(_: RollStage, onNormal: number, onCritical: number): number {
  return Math.max(onNormal, onCritical);
}

/** Upper bounds for one attack. */
export const maxHitsAlgebra = createCountingAlgebra({ hit: 1 }, getMaxRoll, selectMax);
export const maxMortalWoundsAlgebra = createCountingAlgebra({ mortal: 1 }, getMaxRoll, selectMax);
/** Counts the wounds that need no wound roll. */
export const maxAutomaticWoundsAlgebra = createCountingAlgebra(
  { ordinary: 1, devastating: 1 },
  getMaxRoll,
  (stage, onNormal, onCritical) => (stage === 'wound' ? 0 : Math.max(onNormal, onCritical)),
);

/** Serialises a sequence. Sequences with equal text have equal outcomes. */
export const signatureAlgebra: OutcomeAlgebra<string> = {
  ordinaryWound: variant => `ordinary${variant}`,
  devastatingWound: variant => `devastating${variant}`,
  mortalWounds: count => `mortal(${formatDice(count)})`,
  hit: outcome => `hit(${outcome})`,
  add: (first, second) => `${first}+${second}`,
  repeat: (outcome, count) => `repeat(${outcome},${formatDice(count)})`,
  roll: (stage, onNormal, onCritical) => `${stage}Roll(${onNormal},${onCritical})`,
};

/** True if a critical at `stage` has a different outcome from a normal success. */
export function hasCriticalEffect(sequence: AttackSequence, stage: RollStage): boolean {
  let differs = false;
  sequence<string>({
    ...signatureAlgebra,
    roll(rolledStage, onNormal, onCritical) {
      differs ||= rolledStage === stage && onNormal !== onCritical;
      return signatureAlgebra.roll(rolledStage, onNormal, onCritical);
    },
  });
  return differs;
}
