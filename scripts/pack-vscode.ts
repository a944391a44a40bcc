// Packs the VS Code extension, with the language server from `dist/`, as `editors/vscode/wcalc.vsix`.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { collectNotices } from './notices.js';

const extensionDirectory = 'editors/vscode';
const outputDirectory = `${extensionDirectory}/dist`;
const serverFiles = ['lsp.js', 'language.worker.js', 'importers.js', 'file-error.js', 'package.json', 'NOTICES.txt'];

rmSync(outputDirectory, { recursive: true, force: true });
mkdirSync(outputDirectory);
for (const name of serverFiles) copyFileSync(`dist/${name}`, `${outputDirectory}/${name}`);
copyFileSync('grammar/wcalc.tmLanguage.json', `${outputDirectory}/wcalc.tmLanguage.json`);
copyFileSync('LICENSE', `${outputDirectory}/LICENSE`);
writeFileSync(`${outputDirectory}/server.js`, "require('./lsp.js').startServer();\n");

const { metafile } = await build({
  entryPoints: [`${extensionDirectory}/extension.js`],
  outdir: outputDirectory,
  bundle: true,
  platform: 'node',
  external: ['vscode'],
  minify: true,
  metafile: true,
});
writeFileSync(`${outputDirectory}/extension.NOTICES.txt`, collectNotices(Object.keys(metafile.inputs)));

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const flags = ['--no-update-package-json', '--no-dependencies', '--allow-missing-repository', '--skip-license'];
execFileSync(process.execPath, ['node_modules/@vscode/vsce/vsce', 'package', version, ...flags, '--out', 'wcalc.vsix'], {
  cwd: extensionDirectory,
  stdio: 'inherit',
});
