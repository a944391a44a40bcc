// The syntax patterns of re-roll clauses.
import type { SyntaxPattern } from '../api/definitions.js';

const rerollVerbs = ['reroll', 're-roll'];

export function createRerollPatterns(roll: string): SyntaxPattern[] {
  return rerollVerbs.flatMap(verb => [
    `${verb} # to ${roll}`,
    `${verb} # ${roll}s`,
    `${verb} # ${roll} rolls`,
    `${verb} ${roll} #`,
    `${verb} ${roll}s of #`,
    `${verb} ${roll} rolls of #`,
    { text: `${verb} ${roll}s`, means: 'fails' },
    { text: `${verb} ${roll} rolls`, means: 'fails' },
    { text: `${verb} ${roll} rolls of 1`, means: 'ones' },
    { text: `${verb} ${roll}s of 1`, means: 'ones' },
  ]);
}

export function createSingleRerollPatterns(roll: string): string[] {
  return rerollVerbs.flatMap(verb => [
    `${verb} one to ${roll}`,
    `${verb} one ${roll}`,
    `${verb} one ${roll} roll`,
    `${verb} ${roll} one`,
  ]);
}
