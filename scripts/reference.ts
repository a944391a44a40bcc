// Regenerates the reference tables in docs/ from the rule definitions.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { insertReferenceTables } from './reference-tables.js';

for (const name of readdirSync('docs').filter(file => file.endsWith('.md'))) {
  writeFileSync(`docs/${name}`, insertReferenceTables(readFileSync(`docs/${name}`, 'utf8')));
}
