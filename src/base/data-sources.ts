// A script that was converted from installed game data starts with a comment for each source, such as `# Data: 40k11/orks ...`.
export const dataSourcePrefix = 'Data: ';

const headerPattern = new RegExp(`^(?:# ${dataSourcePrefix}.{1,200}\\r?\\n){0,50}`);

/** The leading `# Data:` lines of a script, with their line breaks. */
export function getDataSourceHeader(scriptText: string): string {
  return headerPattern.exec(scriptText)![0];
}

export function parseDataSources(scriptText: string): string[] {
  const lines = getDataSourceHeader(scriptText).match(/.+/g) ?? [];
  return lines.map(line => line.slice(`# ${dataSourcePrefix}`.length));
}
