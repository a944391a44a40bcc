// Runs the tasks of `language.worker.ts` on a worker thread, one at a time. A terminated worker is replaced on the next task.
import { Worker } from 'node:worker_threads';
import type { WorkerRequest, WorkerResponse, WorkerTasks } from './language.worker.js';

export class TimeoutError extends Error {}

interface TaskOptions {
  /** When it aborts, a queued task is skipped and a running task is rejected. */
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
}

const defaultTimeoutMs = 30_000;

export class WorkerClient {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** An aborted task may run for `gracePeriodMs` more before its worker is terminated, which discards the worker's import cache. */
  constructor(private readonly gracePeriodMs: number) {}

  run<Task extends keyof WorkerTasks>(
    task: Task,
    args: Parameters<WorkerTasks[Task]>,
    options: TaskOptions = {},
  ): Promise<ReturnType<WorkerTasks[Task]>> {
    const result = this.queue.then(async () => {
      options.signal?.throwIfAborted();
      const value = await this.postRequest({ task, args }, options);
      options.signal?.throwIfAborted();
      return value as ReturnType<WorkerTasks[Task]>;
    });
    this.queue = result.catch(() => {});
    return result;
  }

  private postRequest(request: WorkerRequest, { signal, timeoutMs = defaultTimeoutMs }: TaskOptions): Promise<unknown> {
    const worker = (this.worker ??= this.startWorker());
    return new Promise((resolve, reject) => {
      const removeListeners = (): void => {
        timers.forEach(clearTimeout);
        signal?.removeEventListener('abort', handleAbort);
        worker.off('message', handleResponse).off('error', terminateWorker);
      };
      const handleResponse = (response: WorkerResponse): void => {
        removeListeners();
        if ('error' in response) reject(response.error);
        else resolve(response.value);
      };
      const terminateWorker = (reason: unknown): void => {
        removeListeners();
        this.worker = undefined;
        void worker.terminate();
        reject(reason);
      };
      const handleAbort = (): unknown => timers.push(setTimeout(terminateWorker, this.gracePeriodMs, signal!.reason));
      const timers = [
        setTimeout(() => terminateWorker(new TimeoutError(`The time limit of ${timeoutMs / 1000} s was exceeded.`)), timeoutMs),
      ];
      signal?.addEventListener('abort', handleAbort);
      worker.on('message', handleResponse).on('error', terminateWorker).postMessage(request);
    });
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('language.worker.js', import.meta.url), { stdout: true });
    // The process's stdout carries only the protocol.
    worker.stdout.pipe(process.stderr);
    // An `error` event without a listener would crash the process.
    return worker.on('error', error => console.error(error));
  }
}
