// Main-thread client of the page's worker. A new request supersedes all earlier ones.
import type { WorkerResponse, WorkerMessage, WorkerRequest } from './worker.js';

/** How long a superseded task may run before its worker is terminated; about the start-up time of a new worker. */
const cancelTimeoutMs = 700;

interface Task {
  readonly request: WorkerRequest;
  onResponse(response: WorkerResponse): void;
}

export interface WorkerListener {
  onProgress(fraction: number): void;
  onFailure(message: string): void;
}

export class WorkerClient {
  private worker?: Worker;
  private runningTask?: Task;
  private pendingTask?: Task;
  private cancelTimer?: ReturnType<typeof setTimeout>;

  /** `url` is the URL of the page's own bundle. */
  constructor(
    private readonly url: string,
    private readonly listener: WorkerListener,
  ) {}

  ensureWorker(): Worker {
    return (this.worker ??= Object.assign(new Worker(this.url), {
      onmessage: ({ data }: MessageEvent<WorkerMessage>) => this.handleMessage(data),
      onerror: ({ message }: ErrorEvent) => {
        this.listener.onFailure(message || 'This browser did not start the engine.');
        this.terminateWorker();
      },
    }));
  }

  sendRequest(request: WorkerRequest, onResponse: Task['onResponse']): void {
    this.pendingTask = { request, onResponse };
    if (this.runningTask) this.cancelTimer ??= setTimeout(() => this.terminateWorker(), cancelTimeoutMs);
    else this.startPendingTask();
  }

  private handleMessage(workerMessage: WorkerMessage): void {
    if ('progress' in workerMessage) return this.listener.onProgress(workerMessage.progress);
    const completedTask = this.pendingTask ? undefined : this.runningTask;
    this.startPendingTask();
    completedTask?.onResponse(workerMessage);
  }

  private terminateWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.startPendingTask();
  }

  private startPendingTask(): void {
    clearTimeout(this.cancelTimer);
    [this.runningTask, this.pendingTask, this.cancelTimer] = [this.pendingTask, undefined, undefined];
    if (this.runningTask) this.ensureWorker().postMessage(this.runningTask.request);
  }
}
