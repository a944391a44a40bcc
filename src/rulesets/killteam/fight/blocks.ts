// The blocks that an operative can make.
import type { Weapon } from '../profiles.js';

/** One success spent to discard `crits` and `normals` of the enemy's. */
export interface Block {
  readonly usesCritical: boolean;
  readonly crits: number;
  readonly normals: number;
}

const singleTargets = [
  [1, 0],
  [0, 1],
];
const doubleTargets = [
  [2, 0],
  [1, 1],
  [1, 0],
  [0, 2],
  [0, 1],
];

/** In order of preference: a normal against a critical, any block by a critical, a normal against normals. */
export function listBlocks({ shield, dueller }: Weapon, { brutal }: Weapon): Block[] {
  const createBlocks = (usesCritical: boolean): Block[] =>
    (shield ? doubleTargets : singleTargets).map(([crits, normals]) => ({ usesCritical, crits, normals }));
  const normalBlocks = brutal ? [] : createBlocks(false);
  return [
    ...normalBlocks.filter(({ crits }) => dueller && crits > 0),
    ...createBlocks(true),
    ...normalBlocks.filter(({ crits }) => crits === 0),
  ];
}
