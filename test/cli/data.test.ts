import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { downloadArchive } from '../../src/host/data/download.js';
import { createFiles, documents } from '../import/catalogue/fixtures.js';

const directory = mkdtempSync(join(tmpdir(), 'wcalc-data-'));
const createArchive = files => zipSync(Object.fromEntries(files.map(({ name, bytes }) => [`repository-main/${name}`, bytes])));
const archive = createArchive(createFiles());
const script = 'import "40k11/lantern-host"; wardens_shooting vs T4';

mkdirSync(join(directory, 'repository'));
for (const { name, bytes } of createFiles()) writeFileSync(join(directory, 'repository', name), bytes);
writeFileSync(join(directory, 'repository.zip'), archive);

const sendArchive = response => response.end(archive);
let respond = sendArchive;
const server = createServer((_, response) => respond(response)).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${server.address().port}/repository.zip`;

afterAll(() => {
  server.closeAllConnections();
  server.close();
  rmSync(directory, { recursive: true });
});

/** Returns a function that runs the command line with its own data directory, asynchronously so that the server can answer. */
function createRunner(dataDirectory) {
  const options = { cwd: directory, env: { WCALC_DATA_DIR: join(directory, dataDirectory) } };
  return (...args) =>
    new Promise(done =>
      execFile(process.execPath, [resolve('dist/cli.js'), ...args], options, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );
}

describe('wcalc data', { timeout: 60_000 }, () => {
  test('an import without the data names the command', async () => {
    expect(await createRunner('empty')('-e', script)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('wcalc data add 40k11'),
    });
  });

  test('a directory, a zip and a URL install the same revision', async () => {
    respond = sendArchive;
    const outputs = new Set();
    for (const [index, source] of ['repository', 'repository.zip', url].entries()) {
      const runCli = createRunner(`source-${index}`);
      expect((await runCli('data', 'add', '40k11', '--from', source)).stderr.includes('Downloading')).toBe(source === url);
      outputs.add((await runCli('-e', script)).stdout);
    }
    expect([...outputs]).toEqual([expect.stringMatching(/Damage +3\.333[^]*Data: 40k11\/lantern-host revision 7/)]);
  });

  test('a failed update leaves the old data, and a successful one replaces it', async () => {
    const runCli = createRunner('update');
    respond = sendArchive;
    await runCli('data', 'add', '40k11', '--from', url);
    const readStore = () => readdirSync(join(directory, 'update')).map(name => readFileSync(join(directory, 'update', name)));
    const original = readStore();
    for (const [failure, message] of [
      [response => response.writeHead(404).end(), 'HTTP status 404'],
      [response => response.end('<html>'), 'not a zip archive'],
      [response => response.end(archive.subarray(0, 900)), 'cut short or damaged'],
      [response => response.writeHead(200, { 'content-length': 9_000 }).write('PK', () => response.destroy()), 'download failed'],
      [response => response.writeHead(200, { 'content-length': 2e8 }).write('PK'), 'limit'],
      [response => response.end(createArchive(createFiles().slice(1))), 'no game system file'],
    ]) {
      respond = failure;
      expect(await runCli('data', 'update')).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
      expect(readStore()).toEqual(original);
    }
    const faction = { catalogue: { ...documents.faction.catalogue, revision: 8 } };
    respond = response => response.end(createArchive(createFiles({ ...documents, faction })));
    expect((await runCli('data', 'update')).stdout).toContain('is updated');
    expect((await runCli('data', 'list', '40k11')).stdout).toMatch(/40k11\/lantern-host +4 datasheets, revision 8/);
    await runCli('data', 'remove', '40k11');
    expect((await runCli('data', 'list')).stdout).toContain('No game data is installed');
  });

  test('a stalled download times out', async () => {
    respond = response => response.write('PK');
    await expect(downloadArchive(url, { idleTimeoutMs: 200 })).rejects.toThrow('no data arrived for 0.2 seconds');
  });

  test('a report names its data, and verifies without it', async () => {
    const runCli = createRunner('report');
    await runCli('data', 'add', '40k11', '--from', 'repository');
    writeFileSync(join(directory, 'duel.wcalc'), script);
    await runCli('report', 'duel.wcalc', '--static');
    const page = readFileSync(join(directory, 'duel.html'), 'utf8');
    expect(page).toContain('40k11/lantern-host revision 7');
    expect(page).not.toContain('Strider');
    expect(await createRunner('empty')('verify', 'duel.html')).toMatchObject({ status: 0 });
  });

  test('another build converts the datasheets again, and another format needs an update', async () => {
    const runCli = createRunner('upgrade');
    await runCli('data', 'add', '40k11', '--from', 'repository');
    const path = join(directory, 'upgrade', '40k11.wcalc-data');
    const { 'manifest.json': manifest, 'lantern-host.json': faction } = unzipSync(readFileSync(path));
    const rewriteManifest = fields =>
      writeFileSync(
        path,
        zipSync({
          'lantern-host.json': faction,
          'manifest.json': strToU8(JSON.stringify({ ...JSON.parse(strFromU8(manifest)), ...fields })),
        }),
      );
    rewriteManifest({ converterId: 'other' });
    expect((await runCli('-e', script)).stdout).toMatch(/Damage +3\.333/);
    rewriteManifest({ format: 0 });
    expect((await runCli('-e', script)).stderr).toContain('wcalc data update');
    await runCli('data', 'update');
    expect((await runCli('-e', script)).status).toBe(0);
  });
});

describe('wcalc units', { timeout: 60_000 }, () => {
  test('searches by faction and word, ignoring accents', async () => {
    const runCli = createRunner('units');
    expect(await runCli('units')).toMatchObject({ status: 1, stderr: expect.stringContaining('wcalc data add') });
    await runCli('data', 'add', '40k11', '--from', 'repository');
    const expected = 'import "40k11/lantern-host"\n  marshal  Márshal\n';
    expect(await runCli('units', 'lantern', 'MARSHAL')).toMatchObject({ status: 0, stdout: expected });
    expect(await runCli('units', 'wardns')).toMatchObject({ status: 1, stderr: expect.stringContaining('"wardens"') });
  });
});
