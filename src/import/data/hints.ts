// What to do about a file that needs installed game data, which a browser cannot have.
import { hasShell } from '../../base/shell.js';
import { FileError } from '../../base/file-error.js';

/** `shellMessage` names the command that installs the data. */
export function createMissingDataError(shellMessage: string): FileError {
  return new FileError(
    hasShell
      ? shellMessage
      : 'This army list has only the names of its units, and this page has no statistics for them. ' +
          'Export the army from New Recruit or BattleScribe as .rosz, .ros or .json, and add that file.',
  );
}
