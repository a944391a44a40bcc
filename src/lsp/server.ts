// The language server. This thread handles the protocol and formatting; workers do all binding, importing and solving.
import {
  createConnection,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
  type CancellationToken,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextEdit,
} from 'vscode-languageserver/node.js';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { WcalcError } from '../base/diagnostic.js';
import { version } from '../language/results/evaluation.js';
import { formatScript } from '../language/service/formatter.js';
import { DocumentManager } from './document-manager.js';
import type { WorkerTasks } from './language.worker.js';
import { getFileName } from './snapshot.js';
import { WorkerClient } from './worker-client.js';

const capabilities: ServerCapabilities = {
  textDocumentSync: TextDocumentSyncKind.Incremental,
  completionProvider: { triggerCharacters: ['"', '/'] },
  hoverProvider: true,
  definitionProvider: true,
  renameProvider: { prepareProvider: true },
  codeActionProvider: { codeActionKinds: ['quickfix'] },
  documentFormattingProvider: true,
  inlayHintProvider: true,
  workspace: { workspaceFolders: { supported: true } },
};

type RequestTask = Exclude<keyof WorkerTasks, 'checkDocument' | 'planHints' | 'solveHint'>;
type TaskArguments<Task extends RequestTask> = Parameters<WorkerTasks[Task]> extends [unknown, ...infer Rest] ? Rest : never;

export function startServer(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const manager = new DocumentManager(connection);
  const requestWorker = new WorkerClient(10_000);
  let getWorkspaceUris = async (): Promise<string[]> => [];

  /** Runs `task` on the current text of the open documents. A result for outdated text is discarded. */
  async function runRequest<Task extends RequestTask>(
    task: Task,
    { uri }: TextDocumentIdentifier,
    token: CancellationToken,
    ...args: TaskArguments<Task>
  ): Promise<ReturnType<WorkerTasks[Task]>> {
    const controller = new AbortController();
    const listeners = [
      token.onCancellationRequested(() => controller.abort(new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.'))),
      manager.documents.onDidChangeContent(() => {
        // An editor applies a completion list to the text typed since the request.
        if (task !== 'listCompletions') controller.abort(createContentModifiedError());
      }),
    ];
    try {
      const taskArguments = [manager.createSnapshot(uri), ...args] as unknown as Parameters<WorkerTasks[Task]>;
      return await requestWorker.run(task, taskArguments, { signal: controller.signal });
    } catch (error) {
      throw error instanceof ResponseError ? error : new ResponseError(LSPErrorCodes.RequestFailed, (error as Error).message);
    } finally {
      for (const listener of listeners) listener.dispose();
    }
  }

  connection.onInitialize(({ capabilities: { workspace }, workspaceFolders, rootUri }) => {
    manager.supportsHintRefresh = workspace?.inlayHint?.refreshSupport === true;
    getWorkspaceUris = async () => {
      const folders = workspace?.workspaceFolders ? await connection.workspace.getWorkspaceFolders() : workspaceFolders;
      return folders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    };
    return { capabilities, serverInfo: { name: 'wcalc', version } };
  });
  connection.onCompletion(({ textDocument, position }, token) => runRequest('listCompletions', textDocument, token, position));
  connection.onHover(({ textDocument, position }, token) => runRequest('getHoverContent', textDocument, token, position));
  connection.onDefinition(({ textDocument, position }, token) => runRequest('findDefinition', textDocument, token, position));
  connection.onCodeAction(({ textDocument, range }, token) => runRequest('listCodeActions', textDocument, token, range));
  connection.onPrepareRename(({ textDocument, position }, token) => runRequest('prepareRename', textDocument, token, position));
  connection.onRenameRequest(async ({ textDocument, position, newName }, token) =>
    runRequest('renameDefinition', textDocument, token, position, newName, (await getWorkspaceUris()).map(getFileName)),
  );
  connection.onDocumentFormatting(({ textDocument }) => formatDocument(manager.documents.get(textDocument.uri)));
  connection.languages.inlayHint.on(
    async ({ textDocument, range }) => (await manager.getHints(textDocument.uri, range)) ?? createContentModifiedError(),
  );
  connection.listen();
}

function createContentModifiedError(): ResponseError<void> {
  return new ResponseError(LSPErrorCodes.ContentModified, 'The document changed during the request.');
}

/** A document with a syntax error gets no edits. Its diagnostic gives the reason, and an error would interrupt format-on-save. */
function formatDocument(document: TextDocument | undefined): TextEdit[] {
  if (!document) return [];
  const text = document.getText();
  try {
    const newText = formatScript({ text });
    return newText === text ? [] : [{ range: { start: document.positionAt(0), end: document.positionAt(text.length) }, newText }];
  } catch (error) {
    if (error instanceof WcalcError) return [];
    throw error;
  }
}
