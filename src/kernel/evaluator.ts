// Runs tasks on a worker thread. After an interrupt or crash, a new worker restores the interpreter from a snapshot.
import { Worker } from 'node:worker_threads';
import type { MimeBundle } from '../notebook/outputs.js';
import type { Cursor } from './editor-requests.js';

/** The error fields of the Jupyter protocol. */
export interface ErrorContent {
  readonly ename: string;
  readonly evalue: string;
  readonly traceback: readonly string[];
}

/** Kept serialized, because cloning thousands of definitions would block this thread and delay interrupts. */
type SerializedSnapshot = Uint8Array;

export interface ExecutionResult {
  readonly outputs: readonly MimeBundle[];
  /** Warnings about unsupported content in the cell's imports. */
  readonly warnings?: readonly string[];
  readonly helpPage?: MimeBundle;
  readonly failure?: ErrorContent;
  /** Set only if the cell changed the interpreter state. */
  readonly snapshot?: SerializedSnapshot;
}

export interface CellInput {
  readonly code: string;
  /** The file name used in diagnostics. */
  readonly name: string;
  readonly silent: boolean;
}

export interface WorkerTasks {
  execute(cell: CellInput): Promise<ExecutionResult>;
  complete(cursor: Cursor): object;
  inspect(cursor: Cursor): object;
  is_complete(cell: { code: string }): object;
}

export interface WorkerData {
  readonly snapshot?: SerializedSnapshot;
  /** `[done, total]`, in shared memory. */
  readonly progress: Int32Array;
}

export interface AbortedResult {
  readonly failure: ErrorContent;
}

function createAbortedResult(ename: string, cause: string): AbortedResult {
  const evalue = `${cause} Your names and ruleset are as they were before this cell.`;
  return { failure: { ename, evalue, traceback: [evalue] } };
}

const interruptedResult = createAbortedResult('Interrupted', 'Interrupted.');

export class Evaluator {
  readonly progress: Int32Array = new Int32Array(new SharedArrayBuffer(8));
  private isClosed = false;
  private snapshot: SerializedSnapshot | undefined;
  private worker: Worker | undefined = this.startWorker();
  private resolvePending: ((response: object) => void) | undefined;

  /** Must not be called while another task is pending. */
  async run<T extends keyof WorkerTasks>(
    task: T,
    input: Parameters<WorkerTasks[T]>[0],
  ): Promise<Awaited<ReturnType<WorkerTasks[T]>> | AbortedResult> {
    if (this.isClosed) return interruptedResult;
    this.progress.fill(0);
    (this.worker ??= this.startWorker()).postMessage({ task, input });
    const response = await new Promise<object>(resolvePending => (this.resolvePending = resolvePending));
    this.resolvePending = undefined;
    return response as Awaited<ReturnType<WorkerTasks[T]>> | AbortedResult;
  }

  /** Terminates the worker, which stops even synchronous work such as chart rendering, and starts a new one. */
  interrupt(): void {
    if (!this.resolvePending) return;
    this.terminateWorker();
    this.worker = this.startWorker();
  }

  close(): void {
    this.isClosed = true;
    this.terminateWorker();
  }

  private terminateWorker(): void {
    this.resolvePending?.(interruptedResult);
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private startWorker(): Worker {
    const workerData: WorkerData = { snapshot: this.snapshot, progress: this.progress };
    const worker = new Worker(new URL('./cells.worker.js', import.meta.url), { workerData });
    worker.on('message', (response: Partial<ExecutionResult>) => {
      if (worker !== this.worker) return;
      this.snapshot = response.snapshot ?? this.snapshot;
      this.resolvePending?.(response);
    });
    worker.on('error', (error: NodeJS.ErrnoException) => {
      if (worker !== this.worker) return;
      // Restart lazily on the next task, so that a worker that fails at start-up does not cause a restart loop.
      this.worker = undefined;
      const isOutOfMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.resolvePending?.(
        createAbortedResult(
          'Crashed',
          isOutOfMemory
            ? 'The worker ran out of memory. Reduce the size of the sweep or matchup.'
            : `wcalc failed: ${error.message}.`,
        ),
      );
    });
    return worker;
  }
}
