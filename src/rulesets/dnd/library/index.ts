// The scripts that come with the ruleset, by import path.
import type { Ruleset } from '../../api/ruleset.js';
import { generateHeroDefinitions } from './heroes.js';
import { spellDefinitions } from './spells.js';

const preamble = `ruleset dnd
# This work includes material from the System Reference Documents 5.1 and 5.2 by Wizards of the Coast LLC, available at
# https://www.dndbeyond.com/srd under the Creative Commons Attribution 4.0 International License
# (https://creativecommons.org/licenses/by/4.0/legalcode).
`;

export const libraries: NonNullable<Ruleset['libraries']> = {
  'dnd/spells': { text: preamble + spellDefinitions, isGenerated: true },
  'dnd/heroes': {
    // A getter, so that only an import pays for the generation. A lazily bound definition sees only the names of its own file.
    get text() {
      return preamble + spellDefinitions + generateHeroDefinitions();
    },
    isGenerated: true,
  },
};
