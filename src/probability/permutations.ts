/** The permutations of `items`, in lexicographic order of their indices. */
export function listPermutations<T>(items: readonly T[]): T[][] {
  if (items.length <= 1) return [[...items]];
  return items.flatMap((item, i) => listPermutations(items.toSpliced(i, 1)).map(rest => [item, ...rest]));
}

/**
 * Calls `visit` with each permutation of the indices of `successorMasks` in which every index is in the bit set of its
 * predecessor. The order is lexicographic, and the array is reused between calls.
 */
export function visitPermutations(successorMasks: readonly number[], visit: (order: readonly number[]) => void): void {
  const order = successorMasks.map(() => 0);
  const extendPrefix = (length: number, unusedMask: number, allowedMask: number): void => {
    if (unusedMask === 0) return visit(order);
    for (let index = 0; index < order.length; index++) {
      if (!(unusedMask & allowedMask & (1 << index))) continue;
      order[length] = index;
      extendPrefix(length + 1, unusedMask & ~(1 << index), successorMasks[index]);
    }
  };
  extendPrefix(0, 2 ** order.length - 1, -1);
}

/** The number of permutations that `visitPermutations` visits, by dynamic programming over subsets. */
export function countPermutations(successorMasks: readonly number[]): number {
  const { length } = successorMasks;
  // Indexed by the unused indices and then by the last index of the prefix.
  const counts = new Float64Array(2 ** length * length).fill(1, 0, length);
  const countExtensions = (unusedMask: number, allowedMask: number): number => {
    let count = 0;
    for (let index = 0; index < length; index++)
      if (unusedMask & allowedMask & (1 << index)) count += counts[(unusedMask & ~(1 << index)) * length + index];
    return count;
  };
  for (let unusedMask = 1; unusedMask < 2 ** length; unusedMask++)
    for (let last = 0; last < length; last++)
      counts[unusedMask * length + last] = countExtensions(unusedMask, successorMasks[last]);
  return countExtensions(2 ** length - 1, -1);
}

export function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}
