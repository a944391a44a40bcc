// The joint distribution of two sides' states, as sparse matrices.
import { addScaled, allocateZeros, sumArray } from '../../../probability/arrays.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import type { TargetUnit } from '../allocation/unit.js';

/** A sparse array with a row for each state of one side, holding the probabilities of the enemy's states with it. */
export type JointStates = StateVector[];

/** A sparse array of joint states, by the left side's count of failed Hazardous tests. */
export type Layers = JointStates[];

/** Returns the row of `state` in `layer`, creating it with `length` zeros if it is absent. */
export function getOrCreateRow(layers: Layers, layer: number, state: number, length: number): StateVector {
  return ((layers[layer] ??= [])[state] ??= allocateZeros(length));
}

/** The same rows, indexed by state and then by layer. */
export function groupRowsByState(layers: Layers): StateVector[][] {
  const rowsByState: StateVector[][] = [];
  layers.forEach((joint, layer) => joint.forEach((row, state) => ((rowsByState[state] ??= [])[layer] = row)));
  return rowsByState;
}

/** Transposes each layer. `rowUnit` is the side whose states index the rows of `layers`. */
export function transposeJointStates(layers: Layers, rowUnit: TargetUnit): Layers {
  return layers.map(joint => {
    const columns: JointStates = [];
    joint.forEach((row, state) =>
      row.forEach((probability, column) => {
        if (probability > 0) (columns[column] ??= allocateZeros(rowUnit.stateCount))[state] = probability;
      }),
    );
    return columns;
  });
}

/** Splits the probability of `layers` by the key of each pair of states. */
export function partitionLayers<Key>(layers: Layers, getKey: (state: number, column: number) => Key): Map<Key, Layers> {
  const parts = new Map<Key, Layers>();
  layers.forEach((joint, layer) =>
    joint.forEach((row, state) =>
      row.forEach((probability, column) => {
        if (probability === 0) return;
        const key = getKey(state, column);
        getOrCreateRow(parts.get(key) ?? parts.set(key, []).get(key)!, layer, state, row.length)[column] = probability;
      }),
    ),
  );
  return parts;
}

export function sumLayers(parts: readonly Layers[]): Layers {
  const sum: Layers = [];
  for (const layers of parts)
    layers.forEach((joint, layer) =>
      joint.forEach((row, state) => addScaled(getOrCreateRow(sum, layer, state, row.length), 0, row, 1)),
    );
  return sum;
}

export function sumRows(rows: readonly StateVector[]): StateVector {
  const sum = allocateZeros(rows[0].length);
  for (const row of rows) addScaled(sum, 0, row, 1);
  return sum;
}

/** The marginal distribution of `rowUnit`, whose states index the rows. */
export function sumColumns(layers: Layers, rowUnit: TargetUnit): StateVector {
  const sum = allocateZeros(rowUnit.stateCount);
  layers.forEach(joint => joint.forEach((row, state) => (sum[state] += sumArray(row))));
  return sum;
}
