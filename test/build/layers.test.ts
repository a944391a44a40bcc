import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['src/language/a.ts', "import '../base/limits.js';", 0],
  ['src/lsp/a.ts', "import '../host/files.js';", 0],
  ['src/host/a.ts', "import 'node:fs';", 0],
  ['src/base/a.ts', "import '../../grammar/ast.js';", 1],
  ['src/rulesets/api/a.ts', "export * from '../40k/index.js';", 1],
  ['src/host/a.ts', "await import('../cli/errors.js');", 1],
  ['src/cli/a.ts', "import '../index.js';", 1],
  ['src/present/a.ts', "import 'fs';", 1],
  ['src/language/a.ts', "import 'chevrotain';", 1],
])('in %s, `%s` has %i layer violations', async (filePath, code, expectedCount) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(Array(expectedCount).fill('wcalc/layers'));
});
