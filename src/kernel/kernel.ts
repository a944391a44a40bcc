// The native Jupyter kernel: request handlers for the messaging protocol.
import { setTimeout as sleep } from 'node:timers/promises';
import { version } from '../language/index.js';
import { Channels, type Connection, type RequestContext } from './channels.js';
import type { Cursor } from './editor-requests.js';
import { Evaluator, type ExecutionResult } from './evaluator.js';
import { queryHistory, type HistoryEntry, type HistoryRequest } from './history.js';
import { showProgress } from './progress.js';
import { languageInfo } from './metadata.js';
import { protocolVersion } from './message-codec.js';

interface ExecuteRequest {
  readonly code: string;
  readonly silent?: boolean;
  readonly store_history?: boolean;
  readonly stop_on_error?: boolean;
}

const kernelInfo = {
  status: 'ok',
  protocol_version: protocolVersion,
  implementation: 'wcalc',
  implementation_version: version,
  language_info: languageInfo,
  banner: `wcalc ${version}: exact odds for tabletop combat. Try \`10 x A2 BS3+ S4 vs 10 x T3 Sv5+ W1\`, or \`lethal hits?\` for help.`,
  help_links: [],
  debugger: false,
};

/** "Run all" sends one request per cell, so after an error the kernel waits for the remaining requests in order to abort them. */
const abortDelayMs = 50;

export class Kernel {
  private readonly channels: Channels;
  private readonly evaluator = new Evaluator();
  private readonly history: HistoryEntry[] = [];
  private executionCount = 0;
  /** Shell requests are handled in order. Execute requests numbered up to `lastAbortedSequence` are aborted. */
  private receivedCount = 0;
  private lastAbortedSequence = 0;
  private shellQueue = Promise.resolve();

  constructor(connection: Connection) {
    this.channels = new Channels(connection);
  }

  /** Resolves after shutdown. */
  async serve(): Promise<void> {
    try {
      await this.channels.bind();
      await Promise.all([
        this.channels.echoHeartbeats(),
        this.channels.listen('control', context => void this.handleRequest(context, () => this.handleControlRequest(context))),
        this.channels.listen('shell', context => {
          const sequenceNumber = ++this.receivedCount;
          this.shellQueue = this.shellQueue.then(() =>
            this.handleRequest(context, () => this.handleShellRequest(context, sequenceNumber)),
          );
        }),
      ]);
    } finally {
      await this.shutDown();
    }
  }

  interrupt(): void {
    this.evaluator.interrupt();
  }

  async shutDown(): Promise<void> {
    this.evaluator.close();
    await this.channels.close();
  }

  private async handleRequest(
    { type, reply, publish }: RequestContext,
    handler: () => Promise<object | undefined> | object | undefined,
  ): Promise<void> {
    publish('status', { execution_state: 'busy' });
    const content = await Promise.resolve()
      .then(handler)
      .catch(({ name, message }: Error) => ({ status: 'error', ename: name, evalue: message, traceback: [message] }));
    if (content) reply(content);
    publish('status', { execution_state: 'idle' });
    if (type === 'shutdown_request') await this.shutDown();
  }

  /** Handles requests that do not use the evaluator. Unknown request types get no reply. */
  private handleControlRequest({ type, content }: RequestContext): object | undefined {
    switch (type) {
      case 'kernel_info_request':
        return kernelInfo;
      case 'comm_info_request':
        return { status: 'ok', comms: {} };
      case 'history_request':
        return { status: 'ok', history: queryHistory(this.history, content as unknown as HistoryRequest) };
      case 'interrupt_request':
        this.interrupt();
        return { status: 'ok' };
      case 'shutdown_request':
        return { status: 'ok', restart: content.restart === true };
    }
  }

  private async handleShellRequest(context: RequestContext, sequenceNumber: number): Promise<object | undefined> {
    const task = context.type.replace(/_request$/, '');
    if (task === 'execute')
      return sequenceNumber <= this.lastAbortedSequence
        ? { status: 'aborted' }
        : this.handleExecuteRequest(context as unknown as RequestContext<ExecuteRequest>);
    if (task !== 'complete' && task !== 'inspect' && task !== 'is_complete') return this.handleControlRequest(context);
    const response = await this.evaluator.run(task, context.content as unknown as Cursor);
    if (!('failure' in response)) return response;
    return task === 'is_complete' ? { status: 'unknown' } : { status: 'error', ...response.failure };
  }

  private async handleExecuteRequest({ content, publish: publishMessage }: RequestContext<ExecuteRequest>): Promise<object> {
    const { code, silent = false, store_history = true, stop_on_error = true } = content;
    const publish = silent ? (): void => {} : publishMessage;
    const shouldStoreHistory = store_history && !silent;
    const execution_count = shouldStoreHistory ? ++this.executionCount : this.executionCount;
    publish('execute_input', { code, execution_count });

    const abortDelay = sleep(abortDelayMs);
    const stopProgress = showProgress(this.evaluator.progress, publish);
    const execution: Partial<ExecutionResult> = await this.evaluator.run('execute', {
      code,
      name: `cell [${execution_count}]`,
      silent,
    });
    stopProgress();
    const { outputs = [], warnings = [], helpPage, failure } = execution;
    if (shouldStoreHistory) this.history.push({ line: execution_count, input: code, output: outputs[0]?.['text/plain'] });

    if (failure) {
      if (stop_on_error && !silent) {
        await abortDelay;
        this.lastAbortedSequence = this.receivedCount;
      }
      publish('error', failure);
      return { status: 'error', execution_count, ...failure };
    }
    for (const warning of warnings) publish('stream', { name: 'stderr', text: `${warning}\n` });
    // A cell has at most one `execute_result`. Use it for the first output, so that the execution count appears at the top.
    for (const [index, data] of outputs.entries()) {
      if (index === 0) publish('execute_result', { execution_count, data, metadata: {} });
      else publish('display_data', { data, metadata: {} });
    }
    const payload = helpPage ? [{ source: 'page', data: helpPage, start: 0 }] : [];
    return { status: 'ok', execution_count, payload, user_expressions: {} };
  }
}
