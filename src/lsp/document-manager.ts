// Keeps one evaluation for each open document, and restarts it when the document or one of its imports changes.
import { setTimeout as sleep } from 'node:timers/promises';
import { TextDocuments, type Connection, type InlayHint, type Range } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { refreshFileVersions } from '../host/file-versions.js';
import type { CheckResult } from './diagnostics.js';
import { Evaluation } from './evaluation.js';
import { getFileName, getRealPath, type WorkspaceSnapshot } from './snapshot.js';

interface DocumentState {
  readonly evaluation: Evaluation;
  /** Absent until the check ends. */
  checkResult?: CheckResult;
  /** Set if the editor has hints that are outdated or incomplete. */
  needsHintRefresh: boolean;
}

const importPollIntervalMs = 1_000;
/** How long a request waits for all hints before it returns those that are ready. */
const hintWaitMs = 500;

export class DocumentManager {
  readonly documents = new TextDocuments(TextDocument);
  supportsHintRefresh = false;
  private readonly states = new Map<string, DocumentState>();

  constructor(private readonly connection: Connection) {
    this.documents.onDidChangeContent(({ document: { uri } }) => {
      this.restartEvaluation(uri);
      this.restartImporters(uri);
    });
    this.documents.onDidClose(({ document: { uri } }) => {
      this.states.get(uri)?.evaluation.cancel();
      this.states.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
      this.restartImporters(uri);
    });
    this.documents.listen(connection);
    setInterval(() => {
      for (const [uri, { checkResult }] of this.states)
        if (checkResult && refreshFileVersions(checkResult.importVersions)) this.restartEvaluation(uri, true);
    }, importPollIntervalMs).unref();
  }

  createSnapshot(uri: string): WorkspaceSnapshot {
    return { uri, texts: new Map(this.documents.all().map(document => [document.uri, document.getText()])) };
  }

  /** Returns undefined if the document is closed, or changes during the request. */
  async getHints(uri: string, { start, end }: Range): Promise<InlayHint[] | undefined> {
    const state = this.states.get(uri);
    if (!state) return undefined;
    const { evaluation } = state;
    const completion = evaluation.computeHints().then(() => true);
    const isComplete = await (this.supportsHintRefresh ? Promise.race([completion, sleep(hintWaitMs, false)]) : completion);
    if (evaluation.isCancelled) return undefined;
    state.needsHintRefresh = !isComplete;
    return evaluation.hints.filter(({ position: { line } }) => start.line <= line && line <= end.line);
  }

  /** The imports of a document whose check is pending are unknown, so it is restarted too. */
  private restartImporters(importedUri: string): void {
    const realPath = getRealPath(getFileName(importedUri));
    for (const [uri, { checkResult }] of this.states)
      if (uri !== importedUri && (checkResult?.importRealPaths.includes(realPath) ?? true)) this.restartEvaluation(uri, true);
  }

  /** An editor requests hints after an edit, but not after a change to an import, which sets `needsHintRefresh`. */
  private restartEvaluation(uri: string, needsHintRefresh = false): void {
    this.states.get(uri)?.evaluation.cancel();
    const { version } = this.documents.get(uri)!;
    const refreshHints = (): void => {
      if (!state.needsHintRefresh || !this.supportsHintRefresh) return;
      state.needsHintRefresh = false;
      this.connection.languages.inlayHint.refresh().catch(error => console.error(error));
    };
    const state: DocumentState = { evaluation: new Evaluation(this.createSnapshot(uri), refreshHints), needsHintRefresh };
    this.states.set(uri, state);
    void state.evaluation.check().then(checkResult => {
      if (state.evaluation.isCancelled) return;
      state.checkResult = checkResult;
      refreshHints();
      return this.connection.sendDiagnostics({ uri, version, diagnostics: checkResult.diagnostics });
    });
  }
}
