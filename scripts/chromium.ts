import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const executableNames = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const candidatePaths = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap(directory => executableNames.map(name => join(directory, name)));

/** The CHROMIUM environment variable, or else the first matching executable on PATH. */
export const chromiumPath: string | undefined = process.env.CHROMIUM || candidatePaths.find(existsSync);
