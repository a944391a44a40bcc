// The interactive page. The editor's text is the single source of truth for all other state.
import type { Diagnostic } from '../base/diagnostic.js';
import { analyze } from '../language/service/analysis.js';
import { truncate } from '../present/format.js';
import { createStarterScript, examples } from '../report/examples.js';
import { pruneImports } from '../report/prune-imports.js';
import { engineId, recordId, type PageBundle, type ReportRecord } from '../report/record.js';
import { createEmbeddedResolver, findImports, inlineImports, type PortableScript } from '../report/portable-script.js';
import type { Ruleset } from '../rulesets/api/ruleset.js';
import { WorkerClient, type WorkerListener } from './worker-client.js';
import { createButton, downloadFile, createElement, createInlineCode } from './dom.js';
import { DraftStore } from './drafts.js';
import { Editor } from './editor.js';
import { FileStore } from './file-store.js';
import { FilesView } from './files-view.js';
import { panelStyles } from './panel-styles.js';
import { WordList } from './word-list.js';
import { encodeFragment, decodeFragment } from './link.js';
import { commitPendingChanges } from './pending-changes.js';
import { ResultsView } from './results-view.js';
import type { WorkerResponse, WorkerRequest } from './worker.js';
import { addTooltips } from './tooltips.js';

/** The debounce delay after typing, and the display time of a status message. */
const [debounceMs, statusTimeoutMs] = [150, 6000];

export class App {
  private readonly record: ReportRecord = JSON.parse(document.getElementById(recordId)!.textContent!);
  private readonly engine: PageBundle;
  private readonly isPlayground: boolean;
  /** Downloads use a separate worker, so that further edits do not cancel them. */
  private readonly workerClients: Record<'display' | 'download', WorkerClient>;
  private readonly editor: Editor;
  private readonly results: ResultsView;
  private readonly status = createElement('p', { className: 'status', role: 'status' });
  private readonly diagnosticList = createElement('div', { className: 'problems', role: 'alert' });
  private readonly drafts = new DraftStore(this.record.source);
  /** Only the playground has files. */
  private readonly fileStore?: FileStore;
  private readonly wordList = new WordList(text => this.editor.insertText(text));
  private readonly draftPicker = createElement('select', { ariaLabel: 'Your edits', hidden: true });
  private readonly resetButton = createButton('Undo all changes', () => this.openSource(this.record.source));
  private readonly saveButton = this.createExportButton('Save report', () => this.downloadOutput('page', 'html', 'text/html'));
  private readonly csvButton = this.createExportButton('CSV', () => this.downloadOutput('csv', 'csv', 'text/csv'));
  /** The editor's text is being replaced by navigation, which is not an edit to persist. */
  private isNavigating = false;
  private isControlEdit = false;
  private timers: { typing?: ReturnType<typeof setTimeout>; status?: ReturnType<typeof setTimeout> } = {};

  /** `url` is the script URL for the workers. */
  constructor(url: string) {
    const { textContent: code, dataset } = document.getElementById(engineId)!;
    this.engine = { code: code!, digest: dataset.digest! };
    this.isPlayground = 'playground' in dataset;
    const listener: WorkerListener = {
      onProgress: fraction => this.showStatus(`Computing: ${Math.floor(100 * fraction)}%`, true),
      onFailure: message => this.showStatus(`The engine stopped. ${message}`),
    };
    this.workerClients = { display: new WorkerClient(url, listener), download: new WorkerClient(url, listener) };

    const main = document.querySelector('main')!;
    const editorPanel = createElement(
      'aside',
      {},
      createElement(
        'header',
        {},
        createElement('span', {}, 'Script'),
        createButton('Word list', () => this.wordList.open(this.findRuleset())),
        createButton('Close', () => this.setEditorOpen(false)),
      ),
    );
    document.body.prepend(this.createToolbar(), editorPanel, this.status, this.wordList.node);
    document.head.append(createElement('style', {}, panelStyles));
    if (this.isPlayground) main.before(this.createFilesView((this.fileStore = new FileStore())).node);
    this.editor = new Editor(
      this.record.source,
      () => this.script.imports,
      editorPanel,
      () => this.handleSourceChange(),
    );
    editorPanel.append(this.diagnosticList);
    this.results = new ResultsView(main, {
      getScript: () => this.script,
      applyEdits: edits => {
        this.isControlEdit = true;
        this.editor.applyEdits(edits);
        this.isControlEdit = false;
      },
    });
    addTooltips(main);
    document.body.classList.toggle('editing', this.isPlayground);
    addEventListener('pointerdown', () => this.workerClients.display.ensureWorker(), { once: true });
    addEventListener('popstate', () => this.restoreEntry());
    addEventListener('pagehide', commitPendingChanges);
    void this.restoreEntry();
  }

  private get script(): PortableScript {
    const { source } = this.editor;
    if (!this.fileStore) return { source, imports: this.record.imports };
    const paths = findImports(source).map(({ text }) => text);
    const files = this.fileStore.files.filter(({ name }) => paths.includes(name));
    return { source, imports: files.map(({ name, source }) => ({ name, source })) };
  }

  /** The script with the imported definitions that it uses written in. */
  private createStandaloneSource(): string {
    return inlineImports(pruneImports(this.script));
  }

  /** The ruleset that is in effect at the end of the script. */
  private findRuleset(): Ruleset {
    const { source, imports } = this.script;
    return analyze(source, { resolve: createEmbeddedResolver(imports) }).getScopeAt(source.length).ruleset;
  }

  private createFilesView(store: FileStore): FilesView {
    // On a phone the editor covers half of the screen, which the units and results need.
    const closeCoveringEditor = (): void => {
      if (document.querySelector('aside')!.offsetTop > 0) this.setEditorOpen(false);
    };
    return new FilesView(store, {
      openScript: source => {
        this.openSource(source);
        closeCoveringEditor();
        // An open list of units can push the results out of view.
        const main = document.querySelector('main')!;
        if (main.getBoundingClientRect().top > 0.6 * innerHeight) main.scrollIntoView({ behavior: 'smooth' });
      },
      onFilesChange: () => {
        if (findImports(this.editor.source).length > 0) this.recompute();
        closeCoveringEditor();
      },
    });
  }

  private createToolbar(): HTMLElement {
    const exampleSelect = createElement(
      'select',
      { ariaLabel: 'Examples' },
      createElement('option', { hidden: true }, 'Examples'),
    );
    exampleSelect.append(...examples.map(({ name }) => createElement('option', {}, name)));
    exampleSelect.onchange = () => {
      this.openSource(examples[exampleSelect.selectedIndex - 1].source);
      exampleSelect.selectedIndex = 0;
    };
    this.draftPicker.onchange = () => this.openSource(this.draftPicker.value);
    this.resetButton.hidden = true;
    const editButton = createButton(
      'Edit script',
      () => this.setEditorOpen(!document.body.classList.contains('editing')),
      'primary',
    );
    return createElement(
      'nav',
      {},
      editButton,
      this.isPlayground ? exampleSelect : this.resetButton,
      this.draftPicker,
      this.saveButton,
      this.createExportButton('Script', () =>
        downloadFile(this.createFileName('wcalc'), 'text/plain', this.createStandaloneSource()),
      ),
      this.csvButton,
      this.createExportButton('Copy link', () => this.copyLink()),
    );
  }

  private createExportButton(label: string, exportScript: () => unknown): HTMLButtonElement {
    return createButton(label, () =>
      commitPendingChanges() ? exportScript() : this.showStatus('Not exported: a control has an invalid value.'),
    );
  }

  /** Opens `source` in a new history entry, which leaves the current draft intact. */
  private openSource(source: string): void {
    commitPendingChanges();
    this.drafts.pushEntry(source);
    this.showSource(source);
  }

  private showSource(source: string): void {
    this.isNavigating = true;
    if (source !== this.editor.source) this.editor.replaceSource(source);
    this.isNavigating = false;
    const options = this.drafts
      .listSources()
      .filter(draft => draft !== source && draft.trim() !== '')
      .map(draft => createElement('option', { value: draft }, truncate(draft.trim().split('\n').at(-1)!, 60)));
    this.draftPicker.replaceChildren(createElement('option', { hidden: true, selected: true }, 'Your edits'), ...options);
    this.draftPicker.hidden = options.length === 0;
  }

  private setEditorOpen(open: boolean): void {
    document.body.classList.toggle('editing', open);
    if (open) this.editor.focus();
  }

  private createRequest(outputFormat: WorkerRequest['outputFormat']): WorkerRequest {
    const { script, record } = this;
    return { outputFormat, script, edited: !this.isPlayground && (record.edited || script.source !== record.source) };
  }

  private handleSourceChange(): void {
    if (!this.isNavigating) this.drafts.save(this.editor.source);
    this.resetButton.hidden = this.editor.source === this.record.source;
    this.recompute();
  }

  private recompute(): void {
    this.results.markStale(this.isControlEdit);
    const sendRequest = (): void => {
      const renderRequest = this.createRequest('main');
      this.workerClients.display.sendRequest(
        renderRequest,
        response => renderRequest.script.source === this.editor.source && this.showResponse(response),
      );
    };
    clearTimeout(this.timers.typing);
    this.timers.typing = setTimeout(sendRequest, this.isControlEdit ? 0 : debounceMs);
  }

  private showResponse({ text, title, diagnostics }: WorkerResponse): void {
    const formatMessage = ({ file, line, message }: Diagnostic): string =>
      `${file ? `${file}, line` : 'Line'} ${line}: ${message}`;
    this.editor.showDiagnostics(diagnostics);
    this.diagnosticList.replaceChildren(
      ...diagnostics.map(item => createElement('p', { className: 'problem' }, ...createInlineCode(formatMessage(item)))),
    );
    if (diagnostics.some(({ code }) => code === 'unknown-word'))
      this.diagnosticList.prepend(
        createButton('Start from an example', () => this.openSource(createStarterScript(this.findRuleset()))),
      );
    for (const button of [this.saveButton, this.csvButton]) button.disabled = text === undefined;
    this.clearProgress();
    if (text === undefined) return document.body.classList.add('editing');
    this.results.showHtml(text);
    document.title = title!;
  }

  private downloadOutput(outputFormat: WorkerRequest['outputFormat'], extension: string, type: string): void {
    this.workerClients.download.sendRequest(
      { ...this.createRequest(outputFormat), engine: this.engine },
      ({ text, diagnostics }) => {
        this.clearProgress();
        if (text === undefined) this.showStatus(diagnostics[0].message);
        else downloadFile(this.createFileName(extension), type, text);
      },
    );
  }

  private createFileName(extension: string): string {
    const words = document.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['wcalc'];
    return `${words.join('-').slice(0, 60)}.${extension}`;
  }

  private async copyLink(): Promise<void> {
    // A report embeds its imports, but whoever opens the playground has none of this reader's files.
    const source = this.isPlayground ? this.createStandaloneSource() : this.editor.source;
    const link = new URL(await encodeFragment(source), location.href);
    try {
      await navigator.clipboard.writeText(link.href);
      this.showStatus(
        link.protocol === 'file:' ? 'Copied. The link names this file, so it works only on this computer.' : 'Link copied.',
      );
    } catch {
      history.replaceState(history.state, '', link.hash);
      this.showStatus('Copy the link from the address bar.');
    }
  }

  /** Shows the current history entry's draft. A new entry takes the script in its link, or else keeps the editor's. */
  private async restoreEntry(): Promise<void> {
    let source = this.drafts.getCurrentSource();
    if (source === undefined) {
      const linkedSource = await decodeFragment(location.hash).catch((error: Error) => void this.showStatus(error.message));
      source = linkedSource ?? this.editor.source;
      this.drafts.initializeEntry(source);
    }
    this.showSource(source);
  }

  private showStatus(message: string, isProgress = false): void {
    this.status.textContent = message;
    this.status.classList.toggle('progress', isProgress);
    clearTimeout(this.timers.status);
    if (!isProgress) this.timers.status = setTimeout(() => (this.status.textContent = ''), statusTimeoutMs);
  }

  private clearProgress(): void {
    if (this.status.matches('.progress')) this.status.textContent = '';
  }
}
