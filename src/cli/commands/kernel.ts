// Implements `wcalc kernel install`, and `wcalc kernel start`, which Jupyter invokes.
import { fileURLToPath } from 'node:url';
import { installKernels, tslabVersion } from '../../kernel/install.js';

export async function runKernelCommand(
  action: 'install' | 'start',
  options: { prefix?: string; connection?: string },
): Promise<void> {
  if (action === 'install') runInstall(options.prefix);
  else await startKernel(options.connection!);
}

function runInstall(prefix: string | undefined): void {
  const { wcalc, tslab } = installKernels(fileURLToPath(new URL('./cli.js', import.meta.url)), prefix);
  console.log(`Registered the kernel "wcalc" in ${wcalc}`);
  console.log(
    tslab
      ? `Registered tslab's kernel "TypeScript" in ${tslab}`
      : `For TypeScript notebooks too, run \`npm install tslab@${tslabVersion}\` and then this command again.`,
  );
}

async function startKernel(connectionFile: string): Promise<void> {
  const { readConnection } = await import('../../kernel/channels.js');
  const { Kernel } = await import('../../kernel/kernel.js');
  const kernel = new Kernel(readConnection(connectionFile));
  process.on('SIGINT', () => kernel.interrupt());
  // A killed Jupyter process sends no shutdown request, so poll for a change of parent PID.
  const parentPid = process.ppid;
  if (process.env.JPY_PARENT_PID) setInterval(() => process.ppid !== parentPid && kernel.shutDown(), 1000).unref();
  await kernel.serve();
}
