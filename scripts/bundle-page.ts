// Bundles the code that runs in a browser: the interactive page, the playground's importers and the library.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { strToU8, zlibSync } from 'fflate';
import { collectNotices } from './notices.js';

/** Without a canvas vega estimates text widths, so charts rendered in a browser match those of `wcalc verify`. */
const stubCanvasPlugin: Plugin = {
  name: 'stub-canvas',
  setup(bundler) {
    bundler.onResolve({ filter: /^vega-canvas$/ }, ({ path }) => ({ path, namespace: 'stub' }));
    bundler.onLoad({ filter: /./, namespace: 'stub' }, () => ({
      contents: 'const none = () => null; export { none as canvas, none as domCanvas, none as image };',
    }));
  },
};

/** Compression keeps the code under half of a report's 2 MB budget. fflate's output is identical on every machine. */
function compressToBase64(code: string): string {
  return Buffer.from(zlibSync(strToU8(code), { level: 9 })).toString('base64');
}

function createSelfExtractingScript(code: string): string {
  return `
// wcalc with its editor and charts, compressed. The licences of the libraries are at the end of the unpacked text.
new Response(new Blob([Uint8Array.from(atob("${compressToBase64(code)}"), character => character.charCodeAt(0))]).stream()
  .pipeThrough(new DecompressionStream("deflate"))).text().then(code => new Function("bundleSource", code)(code));
`;
}

/** Redirects the library's imports of modules that need Node. */
const libraryHostPlugin: Plugin = {
  name: 'library-host',
  setup(bundler) {
    bundler.onResolve({ filter: /\/(host\/files|tslab|present\/svg)\.js$/ }, () => ({
      path: resolve('src/page/library-host.ts'),
    }));
  },
};

/** Returns the bundle's code, followed by the licenses of the libraries in it. */
async function buildForBrowser(entryPoint: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entryPoint],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    logLevel: 'warning',
    ...options,
    write: false,
    metafile: true,
  });
  return `${outputFiles[0].text}\n${collectNotices(Object.keys(metafile.inputs)).replace(/^/gm, '// ')}`;
}

export async function bundlePage(): Promise<void> {
  const [page, importers, library] = await Promise.all([
    buildForBrowser('src/page/main.ts', { plugins: [stubCanvasPlugin] }),
    buildForBrowser('src/page/import-worker.ts', { alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync' } }),
    buildForBrowser('src/index.ts', { format: 'esm', minify: false, plugins: [libraryHostPlugin] }),
  ]);
  writeFileSync('dist/page.js', createSelfExtractingScript(page));
  writeFileSync('dist/page-importers.txt', compressToBase64(importers));
  writeFileSync('dist/browser.mjs', library);
}
