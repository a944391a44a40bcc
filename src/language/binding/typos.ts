// Spelling correction by edit distance.
import { distance } from 'fastest-levenshtein';

/** The Levenshtein distance, except that one transposition of adjacent letters costs 0.5. */
export function computeTypoCost(typed: string, candidate: string): number {
  const editCount = distance(typed, candidate);
  if (editCount !== 2) return editCount;
  let index = 0;
  while (typed[index] === candidate[index]) index++;
  const transposed = typed.slice(0, index) + typed[index + 1] + typed[index] + typed.slice(index + 2);
  return transposed === candidate ? 0.5 : editCount;
}

/** Short words are one edit away from many unrelated words (`if` and `of`, `not` and `hot`), so they tolerate less. */
export function getMaxTypoCost(typed: string, candidate: string): number {
  if (Math.min(typed.length, candidate.length) < 3) return 0;
  if (typed.length >= 8) return 2;
  return typed.length >= 6 || typed[0] === candidate[0] ? 1 : 0.5;
}
