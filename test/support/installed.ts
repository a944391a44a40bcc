import { describe, test } from 'vitest';

/** Defines a suite that needs an external program. Without it, the suite is skipped with a message, or fails if CI is set. */
export function describeIfInstalled(isInstalled, missingMessage, name, tests) {
  if (isInstalled) return describe(name, tests);
  if (process.env.CI)
    return test(name, () => {
      throw new Error(missingMessage);
    });
  console.warn(`Skipped "${name}". ${missingMessage}`);
  return describe.skip(name, tests);
}
