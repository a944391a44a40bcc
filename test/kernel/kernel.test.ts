import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startKernel, waitUntil } from './client.js';

// 9 × 2/3 to hit × 1/2 to wound × 2/3 unsaved = 2.
const twoDamageScript = '9 x A1 BS3+ S4 vs T4 Sv5+';
const slowExactScript = '{1..100} x 20 attacks BS3+ S{3..12} D D6 vs 50 x T{3..12} Sv{2+..6+} W6 FNP5+ | rounds 5';
const slowSampledScript =
  'ruleset dnd\n{4, 5} x HP30 AC15 +5 to hit 1d8 damage fights 6 x HP20 AC13 +4 to hit 1d6 damage | runs 5000000';
const getOutputText = ({ outputs }) => outputs.map(({ content }) => content.data?.['text/plain'] ?? '').join('\n');
const getOutputTypes = ({ outputs }) => outputs.map(({ type }) => type);

let kernel;
beforeAll(async () => void (kernel = await startKernel()));
afterAll(() => kernel.stop());

describe('executing', () => {
  it('gives a table, then a chart in three MIME types', async () => {
    const { status, outputs } = await kernel.executeCell(twoDamageScript);
    const [table, chart] = outputs.map(({ content }) => content.data);
    expect([status, ...getOutputTypes({ outputs })]).toEqual(['ok', 'execute_result', 'display_data']);
    expect(table['text/html']).toContain('role="table"');
    expect(table['text/plain']).toMatch(/damage\s+2\.0/i);
    expect(Object.keys(chart).sort()).toEqual(['application/vnd.vegalite.v5+json', 'image/svg+xml', 'text/plain']);
    expect(chart['image/svg+xml']).toMatch(/^<svg.*<path/s);
  });

  it('keeps names and the ruleset, but not those of a cell that fails', async () => {
    expect((await kernel.executeCell('ruleset 40k11\nlet kept = A1 BS3+ S4')).outputs).toEqual([]);
    const failed = await kernel.executeCell('ruleset 40k\nlet lost = A1\nkept sustaned 1 vs T4\nkept vs T4 zzz');
    expect([failed.status, ...getOutputTypes(failed)]).toEqual(['error', 'error']);
    const traceback = stripVTControlCharacters(failed.outputs[0].content.traceback.join('\n'));
    expect(traceback).toContain('3 | kept sustaned 1 vs T4\n  |      ^^^^^^^^');
    expect(traceback).toContain('zzz');
    expect(getOutputText(await kernel.executeCell('kept vs T4'))).toContain('11th edition');
    expect((await kernel.executeCell('lost BS3+ S4 vs T4')).status).toBe('error');
    await kernel.executeCell('ruleset 40k');
  });

  it("imports from the notebook's directory, and onward from the imported script's", async () => {
    mkdirSync(join(kernel.directory, 'my army'));
    writeFileSync(join(kernel.directory, 'my army', 'list.wcalc'), 'import "guns.wcalc"\nlet squad = 9 x rifle');
    writeFileSync(join(kernel.directory, 'my army', 'guns.wcalc'), 'let rifle = A1 BS3+ S4');
    expect(getOutputText(await kernel.executeCell('import "my army/list.wcalc"\nsquad vs T4 Sv5+'))).toMatch(/damage\s+2\.0/i);
  });

  it('neither shows, counts nor stores a silent cell, and does not count one without history', async () => {
    const { execution_count } = await kernel.executeCell('let counted = A1');
    const silent = await kernel.send('execute', { code: `let quiet = A1 BS3+ S4; ${twoDamageScript}`, silent: true });
    expect(await silent.waitUntilIdle()).toMatchObject({ status: 'ok', execution_count });
    expect(silent.getOutputs()).toEqual([]);
    expect(await kernel.executeCell('quiet vs T4', { store_history: false })).toMatchObject({ status: 'ok', execution_count });
    const { history } = await kernel.sendAndWait('history', { hist_access_type: 'tail', n: 1 });
    expect(history).toEqual([[1, execution_count, 'let counted = A1']]);
  });

  it.each([
    [true, 'aborted'],
    [false, 'ok'],
  ])('with stop_on_error %s, a cell queued behind an error is %s', async (stop_on_error, status) => {
    await kernel.send('execute', { code: 'zzz vs T4', stop_on_error });
    expect((await kernel.executeCell('let queued = A1')).status).toBe(status);
    expect((await kernel.executeCell('let later = A1')).status).toBe('ok');
  });

  it('delivers every output of a long cell', async () => {
    const { outputs } = await kernel.executeCell('title "t"\n'.repeat(2000));
    expect(outputs.filter(({ content }) => content.data?.['text/html']?.includes('wcalc-title'))).toHaveLength(2000);
  });
});

describe('long computations', () => {
  it.each([
    ['a message', slowExactScript, () => kernel.sendAndWait('interrupt', {}, { channel: 'control' })],
    ['a signal', slowSampledScript, () => kernel.child.kill('SIGINT')],
  ])('updates one display, keeps the heartbeat, and changes nothing when %s interrupts it', async (_, work, interrupt) => {
    await kernel.executeCell('let before = A1 BS3+ S4');
    const cell = await kernel.send('execute', { code: `let during = A1 BS3+ S4\n${work}` });
    await waitUntil(() => cell.getOutputs().some(({ type }) => type === 'update_display_data'));
    await kernel.sockets.hb.send('ping');
    expect(String(await kernel.sockets.hb.receive())).toBe('ping');
    await interrupt();
    const { status, ename, allOutputs: outputs } = await cell.waitUntilIdle();
    expect([status, ename]).toEqual(['error', 'Interrupted']);
    expect(getOutputTypes({ outputs }).join(' ')).toMatch(/^display_data( update_display_data)+ clear_output error$/);
    expect(new Set(outputs.slice(0, -2).map(({ content }) => content.transient.display_id)).size).toBe(1);
    expect((await kernel.executeCell('before vs T4')).status).toBe('ok');
    expect((await kernel.executeCell('during vs T4')).status).toBe('error');
  });

  it('samples the same values as the command line', async () => {
    const fight = slowSampledScript.replace('5000000', '100000');
    const cliOutput = execFileSync(process.execPath, ['dist/cli.js', '--threads', '1', '-e', fight], { encoding: 'utf8' });
    const extractPercentages = text => text.match(/[\d.]+%/g);
    expect(extractPercentages(getOutputText(await kernel.executeCell(`${fight}\nruleset 40k`)))).toEqual(
      extractPercentages(cliOutput),
    );
  });

  it('recovers from a worker that runs out of memory', async () => {
    const lowMemoryKernel = await startKernel(['--max-old-space-size=64']);
    onTestFinished(() => lowMemoryKernel.stop());
    await lowMemoryKernel.executeCell('let before = A1 BS3+ S4');
    const crashed = await lowMemoryKernel.executeCell('{1..1000} x A2 BS3+ S{3..12} vs 20 x T{3..12} W2');
    expect(crashed).toMatchObject({ status: 'error', ename: 'Crashed', evalue: expect.stringContaining('memory') });
    expect(getOutputText(await lowMemoryKernel.executeCell('9 x before vs T4 Sv5+'))).toMatch(/damage\s+2\.0/i);
  });
});

describe('editor requests', () => {
  it('counts code points', async () => {
    const code = '"🎲🎲": A2 sus vs T4 lance';
    expect(await kernel.sendAndWait('complete', { code, cursor_pos: 12 })).toMatchObject({
      matches: ['sustained hits'],
      cursor_start: 9,
      cursor_end: 12,
    });
    const { data } = await kernel.sendAndWait('inspect', { code: '"🎲🎲🎲": A2 S4', cursor_pos: 10, detail_level: 0 });
    expect(data['text/plain']).toMatch(/^Strength/);
  });

  it('knows the names of earlier cells', async () => {
    await kernel.executeCell('let zapper = A7 BS3+ S4');
    expect((await kernel.sendAndWait('complete', { code: '2 x zap', cursor_pos: 7 })).matches).toEqual(['zapper']);
    expect((await kernel.executeCell('zapper?')).payload[0].data['text/plain']).toContain('let zapper = A7 BS3+ S4');
  });

  it.each([
    ['needed?', /^Needed/],
    ['?needed', /^Needed/],
    ['zzz?', /^`zzz` is not a word/],
  ])('answers %s with a help page', async (code, pattern) => {
    expect((await kernel.executeCell(code)).payload[0].data['text/plain']).toMatch(pattern);
  });
});

describe('the protocol', () => {
  it('drops a message that has an invalid signature or is malformed', async () => {
    const forged = await kernel.send('execute', { code: 'let forged = A1 BS3+ S4' }, { signingKey: 'another key' });
    await kernel.sockets.shell.send(['not a message']);
    expect((await kernel.executeCell('forged vs T4')).status).toBe('error');
    expect(forged.getMessages()).toEqual([]);
  });

  it('continues after unknown requests and requests with missing fields', async () => {
    await kernel.send('no_such', {});
    for (const type of ['execute', 'complete', 'inspect']) expect((await kernel.sendAndWait(type, {})).status).toBe('error');
    expect((await kernel.sendAndWait('history', { hist_access_type: 'search', pattern: 7 })).status).toBe('error');
    expect((await kernel.executeCell(twoDamageScript)).status).toBe('ok');
  });

  it('shuts down in the middle of a cell', async () => {
    const otherKernel = await startKernel();
    onTestFinished(() => otherKernel.stop());
    await otherKernel.send('execute', { code: slowExactScript });
    const request = await otherKernel.send('shutdown', { restart: true }, { channel: 'control' });
    expect(await request.waitForReply()).toEqual({ status: 'ok', restart: true });
    expect(await otherKernel.exited).toEqual([0, null]);
  });
});
