// The fixtures are the unmodified output of wcalc 0.1.0. Do not regenerate them.
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace } from './support.js';

const { runCli } = createWorkspace();
const verifyFixture = name => runCli('verify', resolve(`test/report/release-0.1.0/${name}.html`));

test('a report verifies although its comparison has changed and an unused import is now an error', () => {
  expect(verifyFixture('imports')).toMatchObject({ status: 0, stdout: expect.stringContaining('verified only in part') });
});

test('a corrected value is listed with both values, and the file is not reported as tampered', () => {
  const { status, stdout, stderr } = verifyFixture('corrected');
  expect([status, stderr]).toEqual([3, '']);
  // 5 attacks, then 4, each with a chance of 2/3 × 1/2.
  expect(stdout).toMatch(/corrected.*\n.*Damage: .*"1\.667".*"1\.333"/);
});

test('no value is confirmed where the script is now an error', () => {
  const { status, stdout, stderr } = verifyFixture('rejected');
  expect([status, stderr]).toEqual([3, '']);
  expect(stdout).toMatch(/no figure was checked.*\n.*line 1: .*AP/);
});
