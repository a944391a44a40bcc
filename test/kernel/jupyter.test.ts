import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { listNotebooks, executeNotebook } from '../../scripts/execute-notebook.js';
import { registerKernels } from '../../scripts/jupyter.js';
import { describeWithJupyter } from '../support/jupyter.js';

let kernels;
beforeAll(() => void (kernels = registerKernels()));
afterAll(() => kernels.remove());

describeWithJupyter('jupyter_kernel_test', ['jupyter_kernel_test'], ({ python }) => {
  it('passes, and skips only the test of printing', () => {
    const { stderr } = spawnSync(python, ['-B', 'test/kernel/conformance.py'], { env: kernels.env, encoding: 'utf8' });
    expect(stderr).toMatch(/^OK \(skipped=1\)$/m);
  }, 180_000);
});

/** Returns each code cell's text output. The notebooks' prose cites these values, so stale outputs must fail. */
function getCellOutputs(text) {
  const cells = JSON.parse(text).cells.filter(({ cell_type }) => cell_type === 'code');
  const getOutputText = ({ data, text, evalue }) => [data?.['text/plain'] ?? text ?? evalue].flat().join('');
  return cells.map(({ outputs }) => outputs.map(getOutputText).join('\n').split(/\s+/).join(' ').trim());
}

describeWithJupyter('the notebooks', ['nbconvert', 'nbclient'], jupyter => {
  for (const path of listNotebooks()) {
    it(`${basename(path)} runs twice in one kernel, and shows what was committed (\`npm run notebooks\` renews that)`, async () => {
      const committedNotebook = readFileSync(path, 'utf8');
      const notebook = JSON.parse(committedNotebook);
      notebook.cells.push(...notebook.cells.map((cell, index) => ({ ...cell, id: `second-run-${index}` })));
      const outputs = getCellOutputs(await executeNotebook(path, jupyter, kernels.env, JSON.stringify(notebook)));
      const secondRunOutputs = outputs.splice(outputs.length / 2);
      expect(secondRunOutputs, 'the second run').toEqual(outputs);
      expect(outputs).toEqual(getCellOutputs(committedNotebook));
      expect(committedNotebook).toContain('image/svg+xml');
    }, 180_000);
  }
});
