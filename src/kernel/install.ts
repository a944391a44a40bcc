// Registers the kernels with Jupyter by writing their `kernel.json` files.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { withFileErrorContext, writeFileAtomic } from '../host/file-io.js';
import { FileError } from '../base/file-error.js';
import { kernelSpec } from './metadata.js';

export const tslabVersion = '1.0.22';

/** Returns Jupyter's per-user data directory. */
function getUserDataDirectory(): string {
  const { JUPYTER_DATA_DIR, XDG_DATA_HOME, APPDATA } = process.env;
  if (JUPYTER_DATA_DIR) return JUPYTER_DATA_DIR;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Jupyter');
  if (process.platform === 'win32') return APPDATA ? join(APPDATA, 'jupyter') : join(homedir(), '.jupyter', 'data');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'jupyter');
}

/** tslab is an optional peer dependency, so it is resolved from the working directory and then from wcalc's location. */
function findTslab(cliPath: string): string | undefined {
  for (const basePath of [resolve('package.json'), cliPath]) {
    try {
      return createRequire(basePath).resolve('tslab/bin/tslab');
    } catch {
      continue;
    }
  }
  return undefined;
}

function readKernelSpec(specPath: string): object {
  if (!existsSync(specPath)) return {};
  const json = withFileErrorContext(specPath, () => readFileSync(specPath, 'utf8'));
  try {
    return JSON.parse(json);
  } catch {
    throw new FileError(`${specPath}: This is not valid JSON. Correct or delete it, then install again.`);
  }
}

/** Returns the directory of each registered kernel. Paths are absolute, so Jupyter needs neither `node` nor `wcalc` on PATH. */
export function installKernels(cliPath: string, prefix?: string): { wcalc: string; tslab?: string } {
  const dataDirectory = prefix === undefined ? getUserDataDirectory() : join(prefix, 'share', 'jupyter');
  const writeKernelSpec = ({ name, ...spec }: { name: string } & Record<string, string>, command: string[]): string => {
    const directory = resolve(dataDirectory, 'kernels', name);
    const argv = [process.execPath, ...command, '{connection_file}'];
    withFileErrorContext(directory, () => mkdirSync(directory, { recursive: true }));
    const specPath = join(directory, 'kernel.json');
    // Fields that the user has added or changed, such as `env` and `display_name`, are preserved.
    writeFileAtomic(specPath, `${JSON.stringify({ ...spec, ...readKernelSpec(specPath), argv }, null, 2)}\n`);
    return directory;
  };
  const tslab = findTslab(cliPath);
  return {
    wcalc: writeKernelSpec({ ...kernelSpec, interrupt_mode: 'message' }, [cliPath, 'kernel', 'start']),
    tslab:
      tslab &&
      writeKernelSpec({ name: 'tslab', display_name: 'TypeScript', language: 'typescript' }, [tslab, 'kernel', '--config-path']),
  };
}
