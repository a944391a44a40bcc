import { spawn } from 'node:child_process';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createWorkspace } from '../report/support.js';

describe('fmt', () => {
  const files = { 'loose.wcalc': 'roll  d6\r\n', 'neat.wcalc': 'roll d6\n', 'broken.wcalc': 'roll  (d6\n' };
  const { directory, runCli, readFile } = createWorkspace(files);

  test('--check lists the unformatted files and writes nothing', () => {
    expect(runCli('fmt', '--check', 'loose.wcalc', 'neat.wcalc')).toMatchObject({
      status: 1,
      stdout: 'loose.wcalc: not formatted\n',
    });
    expect(runCli('fmt', '--check', 'neat.wcalc').status).toBe(0);
    expect(readFile('loose.wcalc')).toBe(files['loose.wcalc']);
  });

  test('continues after an invalid or missing file, and leaves no temporary file', () => {
    const { status, stderr } = runCli('fmt', 'broken.wcalc', 'absent.wcalc', 'loose.wcalc');
    expect([status, readFile('broken.wcalc'), readFile('loose.wcalc')]).toEqual([1, files['broken.wcalc'], 'roll d6\r\n']);
    expect(stderr).toMatch(/never closed[^]*absent.wcalc: There is no such file/);
    expect(readdirSync(directory)).toHaveLength(3);
  });
});

describe('--watch', () => {
  const { directory, getPath, writeFile, readFile, runCli } = createWorkspace({
    'main.wcalc': 'import "lib/dice.wcalc"\nroll die',
  });

  /** Returns a function that waits until the output since its previous call matches a pattern. */
  function startWatch(...args) {
    const child = spawn(process.execPath, [resolve('dist/cli.js'), ...args, '--watch'], { cwd: directory });
    onTestFinished(() => void child.kill());
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', chunk => (output += chunk));
    return pattern => vi.waitFor(() => expect(output).toMatch(pattern), 20_000).then(() => (output = ''));
  }

  test('a run follows an import that is created, replaced by rename and deleted', async () => {
    const waitForOutput = startWatch('main.wcalc');
    await waitForOutput(/Cannot import/);
    writeFile('lib/dice.wcalc', 'let die = roll d6');
    await waitForOutput(/3\.500/);
    for (const [sideCount, mean] of [
      [8, /4\.500/],
      [4, /2\.500/],
    ]) {
      writeFile('lib/saved.tmp', `let die = roll d${sideCount}`);
      renameSync(getPath('lib/saved.tmp'), getPath('lib/dice.wcalc'));
      await waitForOutput(mean);
    }
    rmSync(getPath('lib'), { recursive: true });
    await waitForOutput(/Cannot import/);
  });

  test('a report survives an error, and is rewritten', async () => {
    writeFile('page.wcalc', 'roll d6');
    const waitForOutput = startWatch('report', 'page.wcalc', '-o', 'page.md');
    await waitForOutput(/Wrote page.md/);
    writeFile('page.wcalc', 'roll (');
    await waitForOutput(/never closed/);
    expect(readFile('page.md')).toContain('3.500');
    writeFile('page.wcalc', 'roll d20');
    await waitForOutput(/Wrote page.md/);
    expect(readFile('page.md')).toContain('10.500');
  });

  test.each([[['-e', 'roll d6']], [['report', 'main.wcalc', '-o', 'page.doc']]])('exits on the usage error in %j', args => {
    expect(runCli(...args, '--watch').status).toBe(2);
  });
});
