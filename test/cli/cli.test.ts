import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { evaluate } from '../../src/index.js';

const cliPath = resolve('dist/cli.js');
const directory = mkdtempSync(join(tmpdir(), 'wcalc-cli-'));
const env = { PATH: process.env.PATH, TERM: 'xterm', NO_COLOR: '1', WCALC_HISTORY: join(directory, 'state', 'history') };
const headlineScript = '10 x 2d6+3 attacks BS3+ S5 AP-2 D D3 sustained 1 vs T4 Sv3+ FNP5+';

afterAll(() => rmSync(directory, { recursive: true }));

function runCli(args, options = {}) {
  return spawnSync(process.execPath, [cliPath, ...args], { cwd: directory, env, encoding: 'utf8', input: '', ...options });
}

mkdirSync(join(directory, 'army'));
writeFileSync(join(directory, 'army', 'guns.wcalc'), 'let gun = A1 BS4+ S4 D1');
writeFileSync(join(directory, 'army', 'main.wcalc'), '\ufeffimport "guns.wcalc"\r\n6 x gun vs T4\r\n');
writeFileSync(join(directory, 'bad.wcalc'), 'A1 BS3+ S4 letal hits vs T4\nroll d6\nA1 BS3+ S4 D3 vs T4');

describe('running', () => {
  test.each([
    ['-e', ['-e', headlineScript], '', '49.383'],
    ['several -e', ['-e', 'let gun = A1 BS4+ S4', '-e', '6 x gun vs T4'], '', '1.500'],
    ['a file, whose imports start from its directory', ['army/main.wcalc'], '', '1.500'],
    ['-', ['-'], headlineScript, '49.383'],
    ['a pipe', [], headlineScript, '49.383'],
  ])('takes a script from %s', (_, args, input, mean) => {
    expect(runCli(args, { input })).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining(`Damage  ${mean}`) });
  });

  test('--json prints what the library gives', () => {
    expect(JSON.parse(runCli(['--json', '-e', headlineScript]).stdout)).toEqual(
      JSON.parse(JSON.stringify(evaluate(headlineScript))),
    );
  });

  test('several matchups are compared in text, but add no row to CSV', () => {
    expect(runCli(['-e', 'roll d6; roll d8']).stdout).toContain('Rolls compared');
    expect(runCli(['-e', 'roll d6; roll d8', '--csv']).stdout.trim().split('\n')).toHaveLength(3);
  });

  test('threads change no value', () => {
    const script = 'ruleset dnd; let a = HP20 AC15 +5 to hit 1d8+3 damage; 3 x a fights 3 x a | runs 30000';
    const [singleThreadOutput, twoThreadOutput] = ['1', '2'].map(
      threads => runCli(['-e', script, '--json', '--threads', threads]).stdout,
    );
    expect(JSON.parse(singleThreadOutput).results[0].runs).toBe(30000);
    expect(twoThreadOutput).toBe(singleThreadOutput);
  });
});

describe('errors', () => {
  test.each([
    [['bad.wcalc'], 1, /bad\.wcalc:1:12[^]*`lethal`[^]*bad\.wcalc:3:12/],
    [['missing.wcalc'], 1, /missing\.wcalc: There is no such file/],
    [['army'], 1, /directory/],
    [['A1 vs T4'], 1, /put `-e` before it/],
    [['--jsn'], 2, /--json/],
    [['--json', '--csv', '-e', 'roll d6'], 2, /cannot be used with/],
    [['bad.wcalc', '-e', 'roll d6'], 2, /not both/],
    [['--threads', '0', '-e', 'roll d6'], 2, /Expected an integer/],
    [['rules', '40k', 'mleta'], 2, /`melta`/],
    [['kernel'], 2, /install/],
    [['\x1b[2J'], 1, /no such file/],
    [['--\x1b[2J'], 2, /unknown option/],
  ])('%j exits with %i', (args, status, message) => {
    const { stdout, stderr, ...rest } = runCli(args);
    expect([rest.status, stdout]).toEqual([status, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at |[^\P{Cc}\n]/mu);
  });

  test('standard input over the limit is rejected', () => {
    expect(runCli(['-'], { input: '#'.repeat(3_100_000) })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/limit of 1,000,000/),
    });
  });

  test.each([[[]], [['--json']], [['--csv']]])('a closed pipe exits without an error with %j', async formatArgs => {
    const child = spawn(process.execPath, [cliPath, '-e', 'roll {1..20000} + d6', ...formatArgs]);
    let stderr = '';
    child.stderr.on('data', text => (stderr += text));
    child.stdout.once('data', () => child.stdout.destroy());
    const [status] = await once(child, 'close');
    expect([status, stderr]).toEqual([0, '']);
  });

  test.skipIf(!existsSync('/dev/full'))('a full disk is named', () => {
    const fullDevice = openSync('/dev/full', 'w');
    const processResult = runCli(['-e', 'roll d6'], { stdio: ['pipe', fullDevice, 'pipe'] });
    closeSync(fullDevice);
    expect(processResult).toMatchObject({ status: 1, stderr: 'error: The output could not be written: the disk is full.\n' });
  });
});

describe('check', () => {
  test('reports every file', () => {
    const { status, stdout, stderr } = runCli(['check', 'bad.wcalc', 'missing.wcalc', 'army/main.wcalc']);
    expect([status, stdout]).toEqual([1, 'army/main.wcalc: no problems\n']);
    expect(stderr.match(/^error/gm)).toHaveLength(3);
  });

  test('prints diagnostics as JSON', () => {
    const { status, stdout } = runCli(['check', '--json', 'bad.wcalc']);
    expect([status, JSON.parse(stdout).diagnostics.map(({ line }) => line)]).toEqual([1, [1, 3]]);
  });
});

test.each([
  [[], /40k11 +Warhammer/],
  [['40k'], /Twin-linked +twin-linked/],
  [['40k', 'lethal', 'hits'], /Example +lethal hits/],
  [['advantage'], /D&D[^]*Spellings +advantage/],
])('rules %j', (args, expected) => {
  expect(runCli(['rules', ...args])).toMatchObject({ status: 0, stdout: expect.stringMatching(expected) });
});

// util-linux `script` runs the program in a pseudo-terminal.
describe.skipIf(process.platform !== 'linux' || spawnSync('script', ['--version']).status !== 0)('on a terminal', () => {
  const slowScript = 'roll {1..20000}d6';

  function startTerminal(args = '') {
    const command = `stty cols 100; exec "${process.execPath}" "${cliPath}" ${args}`;
    const child = spawn('script', ['-qec', command, '/dev/null'], { cwd: directory, env, timeout: 50_000 });
    const closed = once(child, 'close').then(([status]) => status);
    let output = '';
    child.stdout.on('data', text => (output += text));
    const sendKeys = async (keys, expectedOutput) => {
      output = '';
      child.stdin.write(keys);
      if (expectedOutput) await expect.poll(() => output, { timeout: 20_000 }).toMatch(expectedOutput);
    };
    return { sendKeys, closed };
  }

  test('a long computation shows progress and stops on Ctrl-C', async () => {
    const { sendKeys, closed } = startTerminal(`-e '${slowScript}'`);
    await sendKeys('', /░ \d+%/);
    await sendKeys('\x03', /Interrupted/);
    expect(await closed).toBe(130);
  });

  test('the prompt completes, keeps names through errors and Ctrl-C, and persists history', async () => {
    const first = startTerminal();
    await first.sendKeys('', /40k> /);
    await first.sendKeys('let blunderbuss = A1 BS4+ S4\r', /\n[^]*40k> /);
    await first.sendKeys('nonsense vs T4\r', /error[^]*40k> /);
    await first.sendKeys(`${slowScript}\r`, /░ \d+%/);
    await first.sendKeys('\x03', /Interrupted[^]*40k> /);
    await first.sendKeys('6 x blu', /blu/);
    await first.sendKeys('\t', /nderbuss/);
    await first.sendKeys(' vs \\\r', /\.\.\. /);
    await first.sendKeys('T4\r', /Damage {2}1\.500[^]*40k> /);
    await first.sendKeys('roll 3d6\r', /10\.500[^]*40k> /);
    await first.sendKeys('\x04');
    expect(await first.closed).toBe(0);
    expect(readFileSync(env.WCALC_HISTORY, 'utf8')).toMatch(/^let blunderbuss/);

    const second = startTerminal();
    await second.sendKeys('', /40k> /);
    await second.sendKeys('\x1b[A', /roll 3d6/);
    await second.sendKeys('\r', /10\.500[^]*40k> /);
    await second.sendKeys('exit\r');
    expect(await second.closed).toBe(0);
  });
});
