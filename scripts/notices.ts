// Collects the license notices that must be distributed with the bundled third-party code.
import { readdirSync, readFileSync } from 'node:fs';

function readNotice(directory: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${directory}/package.json`, 'utf8'));
  const licenseFiles = readdirSync(directory).filter(file => /^(licen[cs]e|notice)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...licenseFiles.map(file => readFileSync(`${directory}/${file}`, 'utf8').trim()),
  ].join('\n\n');
}

/** Returns the notices of this package and of every package that contains one of `inputs`. */
export function collectNotices(inputs: readonly string[]): string {
  const directories = new Set(inputs.flatMap(path => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return `${['.', ...[...directories].sort()].map(readNotice).join(`\n\n${'-'.repeat(80)}\n\n`)}\n`.replaceAll('\r', '');
}
