// The background work for one version of a document: its diagnostics, and its inlay hints once the editor requests them.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Diagnostic, InlayHint } from 'vscode-languageserver';
import type { CheckResult } from './diagnostics.js';
import type { WorkspaceSnapshot } from './snapshot.js';
import { TimeoutError, WorkerClient } from './worker-client.js';

const debounceMs = 150;
const questionTimeoutMs = 5_000;
const documentTimeoutMs = 30_000;

/** Checking and solving have separate threads, so that diagnostics never wait for a calculation. */
const [checkWorker, solveWorker] = [new WorkerClient(10_000), new WorkerClient(250)];

/** `solveWorker` holds the plan of one document, so documents are solved in turn. */
let solveQueue: Promise<unknown> = Promise.resolve();

export class Evaluation {
  /** The hints that are ready, in source order. */
  readonly hints: InlayHint[] = [];
  private readonly abortController = new AbortController();
  private readonly signal = this.abortController.signal;
  private readonly debounce = sleep(debounceMs);
  private pendingHints?: Promise<void>;

  constructor(
    private readonly snapshot: WorkspaceSnapshot,
    private readonly onHintAdded: () => void,
  ) {}

  get isCancelled(): boolean {
    return this.signal.aborted;
  }

  cancel(): void {
    this.abortController.abort();
  }

  /** Never rejects: a failure of the worker is returned as a diagnostic. */
  async check(): Promise<CheckResult> {
    await this.debounce;
    try {
      return await checkWorker.run('checkDocument', [this.snapshot], { signal: this.signal });
    } catch (error) {
      const origin = { line: 0, character: 0 };
      const message = `This script could not be checked. ${(error as Error).message}`;
      const diagnostic: Diagnostic = { range: { start: origin, end: origin }, severity: 2, source: 'wcalc', message };
      return { diagnostics: [diagnostic], importVersions: new Map(), importRealPaths: [] };
    }
  }

  /** Starts solving on the first call. Resolves when all hints are ready, or the evaluation is cancelled or has failed. */
  computeHints(): Promise<void> {
    return (this.pendingHints ??= solveQueue =
      solveQueue
        .then(() => this.solveQuestions())
        .catch(error => {
          if (!this.isCancelled) console.error(error);
        }));
  }

  private async solveQuestions(): Promise<void> {
    const { signal, snapshot } = this;
    await this.debounce;
    const positions = await solveWorker.run('planHints', [snapshot], { signal });
    const deadline = performance.now() + documentTimeoutMs;
    let hasPlan = true;
    for (const [index, position] of positions.entries()) {
      let content: Pick<InlayHint, 'label' | 'tooltip'> = {
        label: 'not computed: time limit',
        tooltip: `Hints are limited to ${questionTimeoutMs / 1000} s for a question and ${documentTimeoutMs / 1000} s for a script. Run the script for this result.`,
      };
      if (performance.now() < deadline) {
        if (!hasPlan) await solveWorker.run('planHints', [snapshot], { signal });
        try {
          content = await solveWorker.run('solveHint', [index], { signal, timeoutMs: questionTimeoutMs });
          hasPlan = true;
        } catch (error) {
          signal.throwIfAborted();
          if (!(error instanceof TimeoutError)) content = { label: 'not computed', tooltip: (error as Error).message };
          hasPlan = false;
        }
      }
      this.hints.push({ ...content, position, paddingLeft: true });
      this.onHintAdded();
    }
  }
}
