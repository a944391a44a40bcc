// Reads the bundled code of the interactive page, which the build writes next to the CLI bundle.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { PageBundle } from './record.js';

export function readEngine(): PageBundle {
  const [code, importers] = ['page.js', 'page-importers.txt'].map(name => readFileSync(new URL(name, import.meta.url), 'utf8'));
  return { code, importers, digest: createHash('sha256').update(code).digest('base64') };
}
