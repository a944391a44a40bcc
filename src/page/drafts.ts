// Persists the reader's edits in `sessionStorage`, one draft for each entry of the tab's session history.

interface Draft {
  readonly source: string;
  /** The report's own script when the draft was typed. A regenerated report is not masked by an older draft. */
  readonly baseSource: string;
}

/** The value of `history.state`. Browsers rate-limit writes to it, so edits go to `sessionStorage` under `id`. */
interface EntryState {
  readonly id: string;
  /** The example or draft that the entry was opened with. */
  readonly initial?: Draft;
}

export class DraftStore {
  private readonly storageKey = `wcalc-drafts ${location.pathname}`;
  private drafts: Record<string, Draft> = {};
  private isPersisted = true;

  constructor(private readonly baseSource: string) {
    this.load();
    // A page that is restored from the back/forward cache may have missed the drafts of a later visit.
    addEventListener('pageshow', () => this.load());
    addEventListener('beforeunload', event => this.isPersisted || event.preventDefault());
  }

  /** The distinct sources of all drafts, newest first. */
  listSources(): string[] {
    return [...new Set(Object.values(this.drafts).map(({ source }) => source))].reverse();
  }

  /** The source of the current history entry, unless the entry is new. */
  getCurrentSource(): string | undefined {
    const state: EntryState | null = history.state;
    const draft = state && (this.drafts[state.id] ?? state.initial);
    return draft?.baseSource === this.baseSource ? draft.source : undefined;
  }

  /** Makes `source` the initial script of the current history entry. */
  initializeEntry(source: string): void {
    history.replaceState(this.createState(source), '');
  }

  /** Adds a history entry for `source`, so that Back returns to the current draft. */
  pushEntry(source: string): void {
    history.pushState(this.createState(source), '', location.href.split('#')[0]);
  }

  save(source: string): void {
    if (!history.state) this.initializeEntry(source);
    this.drafts[(history.state as EntryState).id] = { source, baseSource: this.baseSource };
    try {
      sessionStorage.setItem(this.storageKey, JSON.stringify(this.drafts));
      this.isPersisted = true;
    } catch {
      this.isPersisted = false;
    }
  }

  private createState(source: string): EntryState {
    return { id: `entry-${Math.random()}`, initial: { source, baseSource: this.baseSource } };
  }

  private load(): void {
    try {
      if (this.isPersisted) this.drafts = JSON.parse(sessionStorage.getItem(this.storageKey) ?? '{}');
    } catch {
      // Storage is blocked. Drafts stay in memory, and `beforeunload` asks for confirmation once there is one.
    }
  }
}
