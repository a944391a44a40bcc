// Installs Jupyter into the project's `.jupyter/`, from conda-forge.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exitWithError, hasModules, getJupyterInstallation, localJupyterDirectory } from './jupyter.js';

const packages = ['jupyterlab', 'nbclient', 'nbconvert', 'jupyter_kernel_test'];
const localExecutable = join(localJupyterDirectory, 'bin', 'jupyter');

if (!existsSync(localExecutable) || !hasModules(getJupyterInstallation(localExecutable), ...packages)) {
  const createArgs = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    localJupyterDirectory,
    '--override-channels',
    '--channel',
    'conda-forge',
    ...packages,
  ];
  const { error, status } = spawnSync('micromamba', createArgs, { stdio: 'inherit' });
  if (error) exitWithError(`micromamba was not found on PATH. Install it, or run \`pip install ${packages.join(' ')}\`.`);
  if (status !== 0) exitWithError(`micromamba exited with status ${status}, so Jupyter is not installed.`);
}
// Without this, the project's package.json makes Node load JupyterLab's scripts as ES modules.
writeFileSync(join(localJupyterDirectory, 'package.json'), '{ "type": "commonjs" }\n');
console.log('Jupyter is in .jupyter/.');
