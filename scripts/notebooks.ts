// Executes the given notebooks in place, or all in notebooks/. A notebook that fails is not modified.
import { resolve } from 'node:path';
import { writeFileAtomic } from '../src/host/file-io.js';
import { listNotebooks, executeNotebook } from './execute-notebook.js';
import { exitWithError, findJupyter, jupyterInstallHint, registerKernels } from './jupyter.js';

const jupyter = findJupyter() ?? exitWithError(`Jupyter was not found. ${jupyterInstallHint}`);
const requestedPaths = process.argv.slice(2).map(path => resolve(process.env.INIT_CWD ?? '.', path));
const { env, remove } = registerKernels();
for (const path of requestedPaths.length > 0 ? requestedPaths : listNotebooks()) {
  try {
    const text = await executeNotebook(path, jupyter, env);
    writeFileAtomic(path, text);
    console.log(`${path}: ${Math.round(text.length / 1000)} KB`);
  } catch (error) {
    console.error(`${path} failed:\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}
remove();
