import { Distribution } from '../../probability/distribution.js';
import type { Solution } from '../api/solution.js';
import { expandOperatives, type Operative } from './profiles.js';

/** `damage` is the mean of each operative, or the distribution for the side, which is enough only if it has one group. */
export function computeModelEquivalents(
  side: readonly Operative[],
  damage: readonly number[] | Distribution,
): Solution['modelEquivalents'] {
  if (side[0].points === undefined || side.some(({ model }) => model.wounds === undefined)) return undefined;
  if (damage instanceof Distribution) return side.length === 1 ? [damage.mean / side[0].model.wounds!] : undefined;
  const operatives = expandOperatives(side);
  return side.map(group => damage.reduce((sum, mean, i) => sum + (operatives[i] === group ? mean : 0), 0) / group.model.wounds!);
}
