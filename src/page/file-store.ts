// The playground's converted files, persisted in `sessionStorage` like the drafts that import them.
import type { ConvertedFile } from './imported-file.js';

export class FileStore {
  private readonly storageKey = `wcalc-files ${location.pathname}`;
  files: readonly ConvertedFile[] = [];
  /** False if storage is full or blocked, so that a reload would lose a file. */
  isPersisted = true;

  constructor() {
    try {
      this.files = JSON.parse(sessionStorage.getItem(this.storageKey) ?? '[]');
    } catch {
      // Storage is blocked, which `save` reports.
    }
  }

  /** Returns the stored file. A different file with a name that is in use gets a numbered name, and replaces nothing. */
  addFile(file: ConvertedFile): ConvertedFile {
    for (let suffix = 1; ; suffix++) {
      const name = suffix === 1 ? file.name : `${suffix}-${file.name}`;
      const existing = this.files.find(stored => stored.name === name);
      if (!existing) this.save([...this.files, { ...file, name }]);
      if (!existing || existing.source === file.source) return existing ?? this.files.at(-1)!;
    }
  }

  removeFile(file: ConvertedFile): void {
    this.save(this.files.filter(stored => stored !== file));
  }

  private save(files: readonly ConvertedFile[]): void {
    this.files = files;
    try {
      sessionStorage.setItem(this.storageKey, JSON.stringify(files));
      this.isPersisted = true;
    } catch {
      this.isPersisted = false;
    }
  }
}
