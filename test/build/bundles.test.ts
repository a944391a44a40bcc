import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { createLazyLoadPlugin } from '../../scripts/bundle-plugins.js';
import { createWorkspace } from '../report/support.js';

const { getPath, writeFile, runCli } = createWorkspace({
  'empty.csv': '',
  'lazy.cjs': "console.log('loaded'); exports.doubleValue = value => 2 * value; exports.factor = 2;",
});

const runNode = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });

test.each([
  ['missing', () => {}],
  ['unreadable', cachePath => mkdirSync(cachePath)],
  ['empty', cachePath => writeFileSync(cachePath, '')],
  ['corrupt', cachePath => writeFileSync(cachePath, 'invalid'.repeat(1000))],
])('the launcher runs when the code cache is %s', (state, replaceCache) => {
  cpSync('dist', getPath(state), { recursive: true });
  rmSync(getPath(`${state}/main.cache`));
  replaceCache(getPath(`${state}/main.cache`));
  const expected = { status: 0, stderr: '', stdout: expect.stringContaining('7.000') };
  expect(runNode(getPath(`${state}/cli.js`), '-e', 'roll 2d6')).toMatchObject(expected);
});

describe('FileError', () => {
  test('is defined in one Node bundle', () => {
    const definesClass = name => /\.c?js$/.test(name) && /name ?= ?"FileError"/.test(readFileSync(`dist/${name}`, 'utf8'));
    expect(readdirSync('dist').filter(definesClass)).toEqual(['file-error.js']);
  });

  test('is recognized when the importers bundle throws it, so the message includes the path', () => {
    expect(runCli('import', 'empty.csv')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: empty\.csv: .*empty/),
    });
  });
});

describe('lazy loading', () => {
  function buildEntry(importedName) {
    writeFile(
      'entry.js',
      `import { ${importedName} } from './lazy.js'; console.log('started'); console.log(${importedName}(4));`,
    );
    const plugins = [createLazyLoadPlugin(getPath('lazy.ts'), getPath('lazy.cjs'))];
    const options = { bundle: true, platform: 'node', logLevel: 'silent', plugins };
    return build({ ...options, entryPoints: [getPath('entry.js')], outfile: getPath('output.cjs') });
  }

  test('loads the bundle on the first call', async () => {
    await buildEntry('doubleValue');
    expect(runNode(getPath('output.cjs')).stdout).toBe('started\nloaded\n8\n');
  });

  test.each(['tripleValue', 'factor'])('fails the build for %s, which is not an exported function', async name => {
    await expect(buildEntry(name)).rejects.toThrow(new RegExp(`No matching export.*"${name}"`));
  });
});
