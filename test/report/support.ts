import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from 'vitest';
import { planScript } from '../../src/report/portable-script.js';

export function createContents(source, imports = []) {
  const script = { source, imports };
  return { script, blocks: planScript(script).run(), edited: false };
}

/** Creates a temporary directory containing `files`, and returns helpers that run the built CLI in it. */
export function createWorkspace(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'wcalc-test-'));
  afterAll(() => rmSync(directory, { recursive: true }));
  const getPath = name => join(directory, name);
  const writeFile = (name, text) => {
    mkdirSync(dirname(getPath(name)), { recursive: true });
    writeFileSync(getPath(name), text);
  };
  for (const [name, text] of Object.entries(files)) writeFile(name, text);
  const runCli = (...args) =>
    spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], { cwd: directory, encoding: 'utf8' });
  return { directory, getPath, writeFile, runCli, readFile: name => readFileSync(getPath(name), 'utf8') };
}

/** 18 shots × 4/6 to hit × 3/6 to wound × 2/6 unsaved = a mean damage of 2. */
export const bolterScript = 'title "Bolters"\n"Volley": 9 x A2 BS3+ S4 AP0 D1 vs T4 Sv3+\n';

/** Markup that creates an element of class `marker` unless it is escaped. It makes no requests and runs no code. */
export const injectionMarkup =
  '</script></title></style></text></svg></pre><b class=marker>\'"><i class=marker> <!--<script> ]]> $& ${1} `|` & id="a" url(#a)';

export function createInjectionScript() {
  const text = JSON.stringify(injectionMarkup);
  return [
    `title ${text}`,
    `note ${text}`,
    `# ${injectionMarkup}`,
    `${text}: A2 BS3+ S4 anti-${text} 4+ vs T4 keyword ${text}`,
    `"=1+1": {${text}: A2 BS3+ S4, "@SUM(1)": A3 BS3+ S4} vs T4`,
    `{${text}: A2 BS3+ S4, "b": A3 BS3+ S4} vs {${text}: T4, "c": T5}`,
  ].join('\n');
}
