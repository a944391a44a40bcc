// Replaces the modules that need Node in the library's browser bundle. `scripts/bundle-page.ts` lists them.
import type { Resolve } from '../language/index.js';

export const resolveFile: Resolve = () => {
  throw new Error('A browser has no files to import. Pass a `resolve` option that returns the source.');
};

export function createFileResolver(): Resolve {
  return resolveFile;
}

export function findTslabDisplay(): undefined {
  return undefined;
}

/** Only tslab displays the SVG, so the bundle omits vega. */
export function renderSvg(): string {
  return '';
}
