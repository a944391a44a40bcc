import { collectResults, type Block } from './blocks.js';
import type { Result } from './result.js';

/** A test checks that this equals the version in package.json. */
export const version: string = '0.2.0';

/** What `evaluate` returns and `--json` prints. */
export interface Evaluation {
  readonly version: string;
  readonly results: readonly Result[];
}

export function createEvaluation(blocks: readonly Block[]): Evaluation {
  return { version, results: collectResults(blocks) };
}
