// Generates the TextMate grammar for `.wcalc` files from the lexer's patterns.
import { writeFileSync } from 'node:fs';
import { textMateGrammar } from '../grammar/textmate.js';

writeFileSync('grammar/wcalc.tmLanguage.json', `${JSON.stringify(textMateGrammar, null, 2)}\n`);
