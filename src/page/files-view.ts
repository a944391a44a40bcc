// The playground's panel of files: adding them, listing their units, and picking a matchup.
import { createButton, createElement } from './dom.js';
import type { FileStore } from './file-store.js';
import { importFile } from './import-client.js';
import type { ConvertedFile, FileUnit } from './imported-file.js';
import { MatchupPicker } from './matchup-picker.js';
import { getFileRuleset } from './picked-matchup.js';

export interface FilesListener {
  openScript(source: string): void;
  onFilesChange(): void;
}

const abilityHeadings = { automatic: 'Applied', optional: 'Optional', unsupported: 'Not supported' };

function createUnitItem({ remarks }: ConvertedFile, title: string, unit?: FileUnit): HTMLElement {
  const abilityLines = Object.entries(abilityHeadings).flatMap(([status, heading]) => {
    const names = (unit?.abilities ?? []).flatMap(ability => (ability.status === status ? ability.name : [])).join(', ');
    return names ? createElement('p', {}, createElement('span', { className: 'aside' }, `${heading}: `), names) : [];
  });
  const remarkLines = remarks.flatMap(remark => (remark.title === title ? createElement('p', {}, remark.text) : []));
  const names = createElement('code', { className: 'aside' }, unit?.names.join(', ') ?? '');
  return createElement('li', {}, createElement('strong', {}, title), ...abilityLines, ...remarkLines, names);
}

/** Sections that define nothing come first, because they describe what the whole file leaves out. */
function createUnitList(file: ConvertedFile): HTMLElement {
  const otherTitles = new Set(file.remarks.map(({ title }) => title));
  for (const { title } of file.units) otherTitles.delete(title);
  return createElement(
    'ul',
    { tabIndex: 0 },
    ...[...otherTitles].map(title => createUnitItem(file, title)),
    ...file.units.map(unit => createUnitItem(file, unit.title, unit)),
  );
}

export class FilesView {
  readonly node: HTMLElement;
  private readonly picker: MatchupPicker;
  private readonly fileList = createElement('div');
  private readonly progress = createElement('p', { className: 'aside', ariaLive: 'polite' });
  private readonly errorList = createElement('div', { ariaLive: 'assertive' });

  constructor(
    private readonly store: FileStore,
    private readonly listener: FilesListener,
  ) {
    this.picker = new MatchupPicker(listener.openScript);
    // There is no `accept` filter, because phones disable the extensions that they do not know, such as .rosz.
    const input = createElement('input', { type: 'file', multiple: true, hidden: true });
    input.onchange = () => {
      void this.addFiles([...input.files!]);
      input.value = '';
    };
    const header = createElement(
      'header',
      {},
      createButton('Add a file', () => input.click()),
      createElement('span', { className: 'aside' }, 'Choose or drop a roster, a table or a bestiary. It stays in this browser.'),
      input,
    );
    const panel = createElement('div', {}, header, this.progress, this.errorList, this.picker.node, this.fileList);
    this.node = createElement('div', { className: 'files' }, panel);
    this.listenForDrops();
    this.renderFiles();
  }

  /** Listens in the capture phase, because the editor would otherwise insert a dropped file's text into the script. */
  private listenForDrops(): void {
    const handleDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      this.node.classList.toggle('dragging', event.type === 'dragover');
      if (event.type === 'drop') void this.addFiles([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, handleDrag, { capture: true });
  }

  private async addFiles(files: readonly File[]): Promise<void> {
    this.errorList.replaceChildren();
    this.node.scrollIntoView({ block: 'nearest' });
    for (const file of files) {
      this.progress.textContent = `Reading ${file.name}…`;
      const response = await importFile(file);
      this.progress.textContent = '';
      if ('error' in response) this.showError(`${file.name} was not added. ${response.error}`);
      else if ('script' in response) this.listener.openScript(response.script);
      else {
        this.renderFiles(this.store.addFile(response.converted));
        if (!this.store.isPersisted) this.showError(`This browser cannot store ${file.name}. Add it again after a reload.`);
        this.listener.onFilesChange();
      }
    }
  }

  private showError(message: string): void {
    this.errorList.append(createElement('p', { className: 'problem' }, message));
  }

  private renderFiles(addedFile?: ConvertedFile): void {
    this.picker.setFiles(this.store.files, addedFile);
    this.fileList.replaceChildren(...this.store.files.map(file => this.createFileItem(file)));
  }

  private createFileItem(file: ConvertedFile): HTMLElement {
    const removeFile = (): void => {
      this.store.removeFile(file);
      this.renderFiles();
      this.listener.onFilesChange();
    };
    const description = [file.summary, ...(file.ruleset ? [getFileRuleset(file).title] : [])].join(', ');
    const summary = createElement('summary', {}, file.name, createElement('span', { className: 'aside' }, ` ${description}`));
    const details = createElement('details', {}, summary);
    details.addEventListener('toggle', () => details.append(createUnitList(file), createButton('Remove this file', removeFile)), {
      once: true,
    });
    const warnings = file.warnings.map(warning => createElement('p', { className: 'problem' }, `${warning}.`));
    return createElement('div', { className: 'file' }, details, ...warnings);
  }
}
