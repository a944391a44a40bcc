// Converts a file for the playground, and lists the attackers and targets that it defines. Runs in the import worker.
import { convertFile } from '../import/index.js';
import { FileError } from '../base/file-error.js';
import { checkImportLimit, decodeText, sanitizeText } from '../import/io/text.js';
import { byteLimitDescription, importLimits } from '../import/limits.js';
import type { OutlineSection } from '../import/outline.js';
import { limits } from '../base/limits.js';
import { Interpreter } from '../language/index.js';
import type { ConvertedFile, FileUnit, ImportResponse } from './imported-file.js';

/** Reads the comments directly under each heading of a converted script, such as "Not modelled: …" and "Simplified: …". */
function listRemarks(source: string): ConvertedFile['remarks'] {
  return [...source.replaceAll('\n#   ', ' ').matchAll(/^# .*(?:\n# .*)+/gm)].flatMap(([block]) => {
    const [title, ...texts] = block.split('\n').map(line => line.slice(2));
    return texts.map(text => ({ title, text }));
  });
}

/**
 * A name has a role if a matchup with it in that role is valid. The opponent is from the ruleset's example, except that attacks are
 * checked against the unit's own profile, which has every statistic that they may need, such as saving throws.
 */
function createUnit(section: OutlineSection, interpreter: Interpreter): FileUnit {
  const [exampleAttacker, exampleTarget] = interpreter.ruleset.example.split(' vs ');
  const isValid = (matchup: string): boolean => interpreter.check(matchup).length === 0;
  const isList = /^The whole (army|table)$/.test(section.title);
  const target = section.names.find(name => isValid(`${exampleAttacker} vs ${name}`));
  const prefix = `${isList ? section.names[0].replace(/_[a-z]+$/, '') : (target ?? section.names[0])}_`;
  const getRank = (name: string): number => [`${prefix}melee`, `${prefix}shooting`, target].indexOf(name);
  const attacks = section.names
    .filter(name => isValid(`${name} vs ${isList ? exampleTarget : (target ?? exampleTarget)}`))
    .sort((first, second) => getRank(second) - getRank(first))
    .map(name => ({ name, label: name.startsWith(prefix) ? name.slice(prefix.length).replaceAll('_', ' ') : 'all attacks' }));
  return { ...section, attacks, target, isList };
}

async function readBytes(file: File): Promise<Uint8Array> {
  checkImportLimit(file.size, importLimits.bytes, byteLimitDescription);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new FileError('The browser could not read this. If it is a directory, add the files in it.');
  }
}

export async function importBrowserFile(file: File): Promise<ImportResponse> {
  try {
    const bytes = await readBytes(file);
    if (/\.wcalc(\.txt)?$/i.test(file.name)) {
      const script = decodeText(bytes);
      checkImportLimit(script.length, limits.sourceLength, 'characters in a script');
      return { script: script.replace(/\r\n?/g, '\n') };
    }
    const name = sanitizeText(file.name);
    const { text: source, importedSummary, outline, warnings = [] } = convertFile(bytes, name.replace(/(?<=.)\.[^.]*$/, ''));
    const interpreter = new Interpreter();
    interpreter.run(source);
    const units = outline.map(section => createUnit(section, interpreter));
    const { ruleset } = interpreter.snapshot;
    return { converted: { name, source, ruleset, summary: importedSummary, warnings, units, remarks: listRemarks(source) } };
  } catch (error) {
    if (error instanceof FileError) return { error: error.message };
    throw error;
  }
}
