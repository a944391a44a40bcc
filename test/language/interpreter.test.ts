import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Interpreter, version, WcalcError } from '../../src/index.js';

const getMeanDamage = (interpreter, source) => interpreter.run(source)[0].results[0].metrics.damage.mean;

test('the version is that of the package', () => {
  expect(version).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test('titles, notes and questions are returned in source order', () => {
  const blocks = new Interpreter().run('title "A"\n"B": roll d6\nnote "C"');
  expect(blocks).toMatchObject([
    { kind: 'title', text: 'A' },
    { kind: 'question', label: 'B', source: 'roll d6' },
    { kind: 'note', text: 'C' },
  ]);
});

test('a script that fails, is interrupted or is only checked changes nothing', () => {
  const interpreter = new Interpreter();
  interpreter.run('let gun = A6 torrent S8');
  const change = 'ruleset 40k11\nlet gun = A6 torrent S4\n';
  expect(() => interpreter.run(`${change}gun vs`)).toThrow(WcalcError);
  const onProgress = done => {
    if (done === 2) throw new RangeError('stop');
  };
  expect(() => interpreter.run(`${change}gun vs T{1..9}`, { onProgress })).toThrow(RangeError);
  expect(interpreter.check(change)).toEqual([]);
  expect(interpreter.ruleset.name).toBe('40k');
  expect(getMeanDamage(interpreter, 'gun vs T4')).toBeCloseTo(5, 12);
});

test('a snapshot is plain data from which a new interpreter is restored', () => {
  const first = new Interpreter();
  first.run('ruleset 40k11\nlet gun = A6 torrent S8');
  first.run('let two = 2 x gun\nlet gun = gun S4');
  const second = new Interpreter({ snapshot: structuredClone(first.snapshot) });
  expect(second.ruleset.name).toBe('40k11');
  expect([getMeanDamage(second, 'two vs T4'), getMeanDamage(second, 'gun vs T4')]).toEqual([
    expect.closeTo(10, 12),
    expect.closeTo(3, 12),
  ]);
});
