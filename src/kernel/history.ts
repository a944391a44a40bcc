// In-memory cell history, for Jupyter's `history_request`.
export interface HistoryRequest {
  readonly hist_access_type: 'range' | 'tail' | 'search';
  readonly output?: boolean;
  readonly session?: number;
  readonly start?: number;
  readonly stop?: number | null;
  readonly n?: number | null;
  readonly pattern?: string;
  readonly unique?: boolean;
}

export interface HistoryEntry {
  readonly line: number;
  readonly input: string;
  readonly output?: string;
}

/** History is not persisted, so there is one session. Requests may also refer to it as 0, the current session. */
const session = 1;

export function queryHistory(entries: readonly HistoryEntry[], request: HistoryRequest): unknown[] {
  return selectEntries(entries, request).map(({ line, input, output }) => [
    session,
    line,
    request.output ? [input, output ?? null] : input,
  ]);
}

function selectEntries(entries: readonly HistoryEntry[], request: HistoryRequest): readonly HistoryEntry[] {
  const { hist_access_type: accessType, start = 0, stop, n, pattern = '*', unique } = request;
  if (accessType === 'range')
    return (request.session || session) === session
      ? entries.filter(({ line }) => line >= start && line < (stop ?? Infinity))
      : [];
  let matches = accessType === 'search' ? entries.filter(({ input }) => matchesGlob(input, pattern)) : entries;
  if (unique) matches = [...new Map(matches.map(entry => [entry.input, entry])).values()].sort((a, b) => a.line - b.line);
  return matches.slice(Math.max(0, matches.length - (n ?? Infinity)));
}

function matchesGlob(text: string, glob: string): boolean {
  const source = glob.replace(/\*+|[^\w\s]/g, token => (token[0] === '*' ? '.*' : token === '?' ? '.' : `\\${token}`));
  return new RegExp(`^${source}$`, 's').test(text);
}
