import { describe, it } from 'vitest';
import { findJupyter, hasModules, jupyterInstallHint } from '../../scripts/jupyter.js';

/** Defines a suite that needs Jupyter with the Python `modules`. If they are missing, it is skipped, or fails in CI. */
export function describeWithJupyter(name, modules, tests) {
  const jupyter = findJupyter();
  if (jupyter && hasModules(jupyter, ...modules)) return describe(name, () => tests(jupyter));
  const reason = `"${name}" needs Jupyter with ${modules.join(' and ')}. ${jupyterInstallHint}`;
  if (!process.env.CI) console.warn(`Skipped: ${reason}`);
  it(name, ({ skip }) => {
    if (process.env.CI) throw new Error(reason);
    skip(reason);
  });
}
