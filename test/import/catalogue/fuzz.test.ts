// Property: any repository installs as valid scripts or throws a `FileError`.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FileError } from '../../../src/base/file-error.js';
import { Interpreter } from '../../../src/language/interpreter.js';
import { injectedName, mutateBytes, mutateDocument, numRuns } from '../mutations.js';
import { createDataSet, createFiles, documents, teamDocuments } from './fixtures.js';

/** Returns whether the repository is accepted. */
function checkInstallInvariants(files, gameId) {
  let dataSet;
  try {
    dataSet = createDataSet(files, gameId);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return false;
  }
  for (const faction of dataSet.factions) {
    const { text } = dataSet.readConversion(faction);
    // Deferred loading must find the same definitions as the parser.
    const [eagerNames, deferredNames] = [false, true].map(isGenerated => {
      const interpreter = new Interpreter({ resolve: name => ({ name, text, isGenerated }) });
      interpreter.run('import "faction"');
      return interpreter.names;
    });
    expect(deferredNames).toEqual(eagerNames);
    expect(eagerNames.has(injectedName)).toBe(false);
  }
  return true;
}

it.each([
  ['a faction', '40k11', documents, 'faction', mutateDocument(documents.faction), 0.5],
  ['a library', '40k11', documents, 'library', mutateDocument(documents.library), 0.3],
  ['a game system', '40k11', documents, 'system', mutateDocument(documents.system), 0.3],
  ['a kill team', 'killteam', teamDocuments, 'team', mutateDocument(teamDocuments.team), 0.3],
  ['the text of a .cat', '40k11', documents, 'faction', mutateBytes(createFiles(documents, 'cat')[2].bytes), 0.02],
])(
  'mutations of %s',
  (_, gameId, source, fileName, mutations, minAcceptedShare) => {
    const otherFiles = createFiles(source).filter(({ name }) => name !== `${fileName}.json`);
    let acceptedCount = 0;
    const property = fc.property(mutations, bytes => {
      acceptedCount += Number(checkInstallInvariants([...otherFiles, { name: fileName, bytes }], gameId));
    });
    fc.assert(property, { seed: 15, numRuns });
    expect(acceptedCount / numRuns).toBeGreaterThanOrEqual(minAcceptedShare);
  },
  numRuns * 300,
);
