import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { tslabVersion } from '../../src/kernel/install.js';
import { describeWithJupyter } from '../support/jupyter.js';

const directory = realpathSync(mkdtempSync(join(tmpdir(), 'wcalc with spaces ')));
afterAll(() => rmSync(directory, { recursive: true }));

// Reproduces the layout of an npm installation without tslab.
const packageDirectory = join(directory, 'node_modules', 'wcalc');
cpSync('dist', join(packageDirectory, 'dist'), { recursive: true });
cpSync('package.json', join(packageDirectory, 'package.json'));
const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
for (const name of Object.keys(dependencies)) {
  const link = join(directory, 'node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(resolve('node_modules', name), link, 'junction');
}

const env = { ...process.env, NODE_PATH: '', JUPYTER_DATA_DIR: join(directory, 'user data') };
const runKernelCommand = (args, cwd = directory) =>
  spawnSync(process.execPath, [join(packageDirectory, 'dist', 'cli.js'), 'kernel', ...args], { cwd, env, encoding: 'utf8' });
const readKernelSpec = (...path) => JSON.parse(readFileSync(join(directory, ...path, 'kernel.json'), 'utf8'));

it('registers for the user, and says how to get tslab', () => {
  const { status, stdout } = runKernelCommand(['install']);
  expect(status).toBe(0);
  expect(stdout).toContain(`npm install tslab@${devDependencies.tslab}`);
  expect(tslabVersion).toBe(devDependencies.tslab);
  expect(readKernelSpec('user data', 'kernels', 'wcalc')).toMatchObject({ language: 'wcalc', interrupt_mode: 'message' });
  expect(existsSync(join(directory, 'user data', 'kernels', 'tslab'))).toBe(false);
});

it('registers tslab too where the current project has it', () => {
  expect(runKernelCommand(['install', '--prefix', join(directory, 'an env')], process.cwd()).status).toBe(0);
  expect(readKernelSpec('an env', 'share', 'jupyter', 'kernels', 'tslab').argv[1]).toBe(
    realpathSync('node_modules/tslab/bin/tslab'),
  );
});

it('reports an invalid prefix or connection file', () => {
  writeFileSync(join(directory, 'a file'), '{');
  for (const args of [
    ['install', '--prefix', 'a file'],
    ['start', 'a file'],
  ]) {
    const { status, stderr } = runKernelCommand(args);
    expect(status).toBe(1);
    expect(stderr).toContain('a file');
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});

describeWithJupyter('an installed package', ['jupyter_client'], ({ jupyter }) => {
  it('runs in Jupyter from a path with spaces', () => {
    runKernelCommand(['install']);
    const script = join(directory, 'odds.wcalc');
    writeFileSync(script, 'roll 2d6 | chance total >= 7');
    const { stdout } = spawnSync(jupyter, ['run', '--kernel=wcalc', script], { cwd: directory, env, encoding: 'utf8' });
    // 21 of the 36 rolls.
    expect(stdout).toContain('58.3');
  });
});
