// Locates Jupyter and registers this checkout's kernels without modifying the user's kernels.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('..', import.meta.url));
export const localJupyterDirectory = join(projectRoot, '.jupyter');

export const jupyterInstallHint = 'Run `npm run jupyter`, put `jupyter` on the PATH, or set WCALC_JUPYTER to its path.';

export function exitWithError(message: string): never {
  console.error(message);
  process.exit(1);
}

export interface JupyterInstallation {
  readonly jupyter: string;
  /** The Python executable of the same installation. */
  readonly python: string;
}

function findExecutable(directory: string, name: string): string | undefined {
  return [name, `${name}.exe`].map(file => join(directory, file)).find(existsSync);
}

/** Searches WCALC_JUPYTER, then the project's `.jupyter/`, then PATH. */
export function findJupyter(): JupyterInstallation | undefined {
  const directories = [
    join(localJupyterDirectory, 'bin'),
    join(localJupyterDirectory, 'Scripts'),
    ...(process.env.PATH ?? '').split(delimiter),
  ];
  const jupyter = process.env.WCALC_JUPYTER || directories.map(directory => findExecutable(directory, 'jupyter')).find(Boolean);
  return jupyter && existsSync(jupyter) ? getJupyterInstallation(resolve(jupyter)) : undefined;
}

export function getJupyterInstallation(jupyter: string): JupyterInstallation {
  const binDirectory = dirname(jupyter);
  return {
    jupyter,
    python: findExecutable(binDirectory, 'python3') ?? findExecutable(dirname(binDirectory), 'python') ?? 'python3',
  };
}

export function hasModules({ python }: JupyterInstallation, ...modules: string[]): boolean {
  const checkScript = 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))';
  return spawnSync(python, ['-c', checkScript, ...modules]).status === 0;
}

/** Registers the built kernels in a temporary directory, and returns an environment whose JUPYTER_PATH includes it. */
export function registerKernels(): { env: NodeJS.ProcessEnv; remove: () => void } {
  const prefix = mkdtempSync(join(tmpdir(), 'wcalc kernels '));
  execFileSync(process.execPath, [join(projectRoot, 'dist', 'cli.js'), 'kernel', 'install', '--prefix', prefix]);
  // tslab resolves the types of `import … from 'wcalc'` only through node_modules.
  const link = join(projectRoot, 'node_modules', 'wcalc');
  if (!existsSync(link)) {
    rmSync(link, { force: true });
    symlinkSync('..', link, 'junction');
  }
  const JUPYTER_PATH = [join(prefix, 'share', 'jupyter'), process.env.JUPYTER_PATH].filter(Boolean).join(delimiter);
  return { env: { ...process.env, JUPYTER_PATH }, remove: () => rmSync(prefix, { recursive: true, force: true }) };
}
