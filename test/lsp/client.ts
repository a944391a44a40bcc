// A protocol client for `wcalc lsp` over stdio.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, vi } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node.js';
import { TextDocument } from 'vscode-languageserver-textdocument';

export async function startClient(directory, capabilities = {}) {
  const server = spawn(process.execPath, [resolve('dist/cli.js'), 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const [documents, published, protocolErrors] = [new Map(), new Map(), []];
  const refreshHints = vi.fn(() => null);
  const getUri = name => pathToFileURL(resolve(directory, name)).href;
  connection.onNotification('textDocument/publishDiagnostics', params => void published.set(params.uri, params));
  connection.onRequest('workspace/inlayHint/refresh', refreshHints);
  connection.onError(error => protocolErrors.push(error));
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: getUri('.'), capabilities });

  const sendRequest = (method, name, params = {}) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: getUri(name) }, ...params });
  const wholeRange = { start: { line: 0, character: 0 }, end: { line: 10_000, character: 0 } };
  return {
    getUri,
    sendRequest,
    refreshHints,
    /** Opens the document, or replaces its text. */
    setText(name, text) {
      const [uri, previous] = [getUri(name), documents.get(name)];
      const textDocument = { uri, languageId: 'wcalc', version: (previous?.version ?? 0) + 1, text };
      documents.set(name, TextDocument.create(uri, 'wcalc', textDocument.version, text));
      const params = previous ? { textDocument, contentChanges: [{ text }] } : { textDocument };
      return connection.sendNotification(`textDocument/${previous ? 'didChange' : 'didOpen'}`, params);
    },
    /** Sends a request for the position just inside the last occurrence of `needle`. */
    sendRequestAt(method, name, needle, params = {}) {
      const document = documents.get(name);
      return sendRequest(method, name, { position: document.positionAt(document.getText().lastIndexOf(needle) + 1), ...params });
    },
    getDiagnostics: name =>
      vi.waitFor(() => {
        expect(published.get(getUri(name))?.version).toBe(documents.get(name).version);
        return published.get(getUri(name)).diagnostics;
      }, 20_000),
    getHints: name => sendRequest('inlayHint', name, { range: wholeRange }),
    getCodeActions: name => sendRequest('codeAction', name, { range: wholeRange, context: { diagnostics: [] } }),
    async shutDown() {
      await connection.sendRequest('shutdown');
      const exit = new Promise(resolve => server.on('exit', resolve));
      await connection.sendNotification('exit');
      expect([await exit, protocolErrors]).toEqual([0, []]);
    },
  };
}

export function applyTextEdits(text, edits) {
  return TextDocument.applyEdits(TextDocument.create('', 'wcalc', 0, text), edits);
}
