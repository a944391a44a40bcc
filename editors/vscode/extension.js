// Starts the bundled language server with VS Code's own Node, so the extension needs no installation of wcalc.
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';

let client;

export async function activate(context) {
  const serverOptions = { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.stdio };
  const documentSelector = ['file', 'untitled'].map(scheme => ({ scheme, language: 'wcalc' }));
  client = new LanguageClient('wcalc', serverOptions, { documentSelector });
  await client.start();
}

export async function deactivate() {
  await client?.stop();
}
