// Runs the configuration from docs/editors.md in headless Neovim.
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace } from '../report/support.js';
import { describeIfInstalled } from '../support/installed.js';

const executable = process.env.WCALC_NVIM || 'nvim';
const versionCheck = ['--clean', '--headless', '-c', "if has('nvim-0.11') | quit | else | cquit | endif"];
const isInstalled = spawnSync(executable, versionCheck).status === 0;
const missingMessage = 'Neovim 0.11 or later was not found. Put it on PATH, or set WCALC_NVIM to its path.';

describeIfInstalled(isInstalled, missingMessage, 'Neovim', () => {
  const { directory, getPath } = createWorkspace({
    'init.lua': /```lua\n([^]*?)```/.exec(readFileSync('docs/editors.md', 'utf8'))[1],
    'guns.wcalc': 'let gun = A2 BS3+ S4 AP0 D1\n',
    'main.wcalc': 'import "guns.wcalc"\n9  x gun   vs T4 Sv3+ infantri\n',
  });

  test('fixes, formats, renames, shows a hint and goes to a definition', () => {
    symlinkSync(resolve('dist/cli.js'), getPath('wcalc'));
    const homes = ['CONFIG', 'DATA', 'STATE', 'CACHE'].map(kind => [`XDG_${kind}_HOME`, getPath(kind)]);
    const env = { ...process.env, ...Object.fromEntries(homes), PATH: directory + delimiter + process.env.PATH };
    const args = ['--headless', '-n', '-u', 'init.lua', 'main.wcalc', '-S', resolve('test/lsp/neovim.lua')];
    const { stdout, stderr } = spawnSync(executable, args, { cwd: directory, env, encoding: 'utf8', timeout: 55_000 });
    expect(JSON.parse(stdout || 'null'), stderr).toEqual({
      diagnostic: 'unknown-word',
      text: 'import "guns.wcalc"\n9 x rifle vs T4 Sv3+ infantry',
      // 18 shots × 4/6 to hit × 3/6 to wound × 2/6 unsaved.
      hint: 'Damage: 2.000',
      definition: 'let rifle = A2 BS3+ S4 AP0 D1',
    });
  });
});
