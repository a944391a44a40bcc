// Opens the tour notebook in JupyterLab with this checkout's kernels. Arguments are forwarded to `jupyter lab`.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { exitWithError, findJupyter, jupyterInstallHint, registerKernels, projectRoot } from './jupyter.js';

const { jupyter } = findJupyter() ?? exitWithError(`Jupyter was not found. ${jupyterInstallHint}`);
const { env, remove } = registerKernels();
// JupyterLab also receives SIGINT, and prompts for confirmation before exiting.
process.on('SIGINT', () => {});
const lab = spawn(jupyter, ['lab', join('notebooks', 'tour.ipynb'), '--ServerApp.root_dir=.', ...process.argv.slice(2)], {
  cwd: projectRoot,
  env,
  stdio: 'inherit',
});
process.on('SIGTERM', () => lab.kill());
lab.on('close', status => {
  remove();
  process.exitCode = status ?? 1;
});
