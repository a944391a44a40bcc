// Times scripts through each front end, in milliseconds. undefined means that the script failed or a dependency is missing.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../scripts/chromium.js';
import { findJupyter, registerKernels } from '../scripts/jupyter.js';
import type * as Library from '../src/index.js';
import { measureProcessMs, measureWarmMs } from './timing.js';

export type Durations = (number | undefined)[];

const { evaluate } = createRequire(import.meta.url)('../dist/index.cjs') as typeof Library;

export const temporaryDirectory: string = mkdtempSync(join(tmpdir(), 'wcalc-bench-'));
process.on('exit', () => rmSync(temporaryDirectory, { recursive: true }));

/** Reads one median per result, so that lazy statistics are included in the time. */
export function measureLibrary(source: string): number {
  return measureWarmMs(() => evaluate(source).results.map(({ metrics }) => Object.values(metrics)[0].median));
}

export function measureCli(source: string): number | undefined {
  return measureProcessMs(['dist/cli.js', '-'], 3, source);
}

export function measureReport(source: string): number | undefined {
  writeFileSync(join(temporaryDirectory, 'script.wcalc'), source);
  return measureProcessMs(['dist/cli.js', 'report', join(temporaryDirectory, 'script.wcalc')], 1);
}

/** Returns the kernel's start-up time, then each script's time as a cell, including tables and charts. */
export function measureKernel(kernel: 'wcalc' | 'tslab', sources: readonly string[]): Durations {
  const python = findJupyter()?.python;
  if (!python) return [];
  const createCell = (source: string): string =>
    kernel === 'wcalc' ? `ruleset 40k\n${source}` : `import { wcalc } from 'wcalc';\nwcalc\`${source}\`.show();`;
  const { env, remove } = registerKernels();
  try {
    const input = JSON.stringify(sources.map(createCell));
    const durations = JSON.parse(
      execFileSync(python, ['bench/kernels.py', kernel], { env, input, encoding: 'utf8', stdio: 'pipe' }),
    );
    return (durations as (number | null)[]).map(durationMs => durationMs ?? undefined);
  } finally {
    remove();
  }
}

/** Returns the playground's load time, then each script's time from the last keystroke to the rendered results. */
export async function measurePage(sources: readonly string[]): Promise<Durations> {
  if (!chromiumPath) return [];
  const file = join(temporaryDirectory, 'play.html');
  execFileSync(process.execPath, ['dist/cli.js', 'play', '-o', file, '--no-open'], { stdio: 'ignore' });
  const browser = await chromium.launch({ executablePath: chromiumPath });
  try {
    const page = await browser.newPage();
    const editor = page.getByRole('textbox', { name: 'Script' });
    let start = performance.now();
    await page.goto(pathToFileURL(file).href);
    await editor.click();
    const durations: Durations = [performance.now() - start];
    for (const [index, source] of sources.entries()) {
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.insertText(`title "Case ${index}."\n${source}`);
      start = performance.now();
      const isRendered = (title: string): boolean =>
        document.querySelector('main:not(.stale)')?.textContent.includes(title) ?? false;
      const handle = await page.waitForFunction(isRendered, `Case ${index}.`, { timeout: 15_000 }).catch(() => undefined);
      durations.push(handle && performance.now() - start);
    }
    return durations;
  } finally {
    await browser.close();
  }
}
