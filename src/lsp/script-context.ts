// One script in the editor's workspace. Its imports are read from open documents where there are any, and otherwise from disk.
import { pathToFileURL } from 'node:url';
import type { Location, Position, Range } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { SourceFile } from '../base/source.js';
import { getDataSetPath } from '../host/data/store.js';
import { getFileVersion, recordFileVersion, type FileVersions } from '../host/file-versions.js';
import { createFileResolver, readScript, resolveImportPath } from '../host/files.js';
import { dataGames } from '../import/data/games.js';
import { analyze, type Analysis, type AnalysisOptions } from '../language/service/analysis.js';
import { getFileName, getRealPath, type WorkspaceSnapshot } from './snapshot.js';

/** Converted data files and factions by path, because a large one takes seconds to convert. */
const conversionCache = new Map<string, { version: string; file: SourceFile }>();

export class ScriptContext {
  readonly text: string;
  readonly options: AnalysisOptions;
  /** The paths of the imports that were resolved so far, including those that failed. */
  readonly importVersions: FileVersions = new Map();
  /** For each imported file's name, the path in this script's `import` statement that leads to it. */
  readonly rootImports = new Map<string | undefined, string>();
  /** The imported files that are scripts, as opposed to converted data, factions and libraries. */
  private readonly importedScripts = new Map<string | undefined, string>();
  private readonly openUris: Map<string, string>;
  private readonly lineIndexes = new Map<string, TextDocument>();
  private cachedAnalysis?: Analysis;

  constructor(
    private readonly snapshot: WorkspaceSnapshot,
    readonly fileName: string = getFileName(snapshot.uri),
  ) {
    const uris = [...snapshot.texts.keys(), snapshot.uri];
    this.openUris = new Map(uris.map(uri => [getRealPath(getFileName(uri)), uri]));
    this.text = this.getOpenText(fileName) ?? readScript(fileName);
    this.options = { file: fileName, resolve: (path, from) => this.resolveImport(path, from ?? fileName) };
  }

  get analysis(): Analysis {
    return (this.cachedAnalysis ??= analyze(this.text, this.options));
  }

  getOffset(position: Position): number {
    return this.getLineIndex(this.text).offsetAt(position);
  }

  getRange(start: number, end: number, text = this.text): Range {
    const lineIndex = this.getLineIndex(text);
    return { start: lineIndex.positionAt(start), end: lineIndex.positionAt(end) };
  }

  /** Undefined if `fileName` is generated text, which no file contains. */
  getLocation(fileName: string | undefined, start: number, end: number): Location | undefined {
    const text = fileName === this.fileName ? this.text : this.importedScripts.get(fileName);
    if (text === undefined) return undefined;
    const uri = this.openUris.get(getRealPath(fileName!)) ?? pathToFileURL(fileName!).href;
    return { uri, range: this.getRange(start, end, text) };
  }

  /** The location of the `import` statement in this script that leads to `fileName`. A library's name is its import path. */
  getImportLocation(fileName: string | undefined): Location {
    const path = this.rootImports.get(fileName) ?? fileName;
    const statement = this.analysis.script.statements.find(other => other.kind === 'import' && other.text === path);
    return this.getLocation(this.fileName, statement?.span.start ?? 0, statement?.span.end ?? 0)!;
  }

  private getLineIndex(text: string): TextDocument {
    if (!this.lineIndexes.has(text)) this.lineIndexes.set(text, TextDocument.create('', 'wcalc', 0, text));
    return this.lineIndexes.get(text)!;
  }

  private getOpenText(fileName: string): string | undefined {
    return this.snapshot.texts.get(this.openUris.get(getRealPath(fileName)) ?? '');
  }

  private resolveImport(path: string, from: string): SourceFile {
    const name = resolveImportPath(path, from);
    const file = this.readImport(name, path, from);
    if (!this.rootImports.has(file.name)) this.rootImports.set(file.name, this.rootImports.get(from) ?? path);
    return file;
  }

  private readImport(name: string, path: string, from: string): SourceFile {
    // Factions and army lists also depend on the installed data.
    const dependencies = [name, ...dataGames.map(getDataSetPath)];
    for (const dependency of dependencies) recordFileVersion(this.importVersions, dependency);
    const version = dependencies.map(getFileVersion).join();
    const cached = conversionCache.get(name);
    if (cached?.version === version) return cached.file;
    let isConverted = false;
    const resolveFromDisk = createFileResolver(
      () => {},
      () => (isConverted = true),
    );
    const openText = this.getOpenText(name);
    const resolved: SourceFile = openText === undefined ? resolveFromDisk(path, from) : { text: openText };
    const file = resolved.isGenerated ? resolved : { name, text: resolved.text };
    if (isConverted) conversionCache.set(name, { version, file });
    else this.importedScripts.set(name, file.text);
    return file;
  }
}
