import { isBuiltin } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// A directory may import from its own layer and the layers above it.
const layers = [
  ['src/base'],
  ['grammar'],
  ['src/probability'],
  ['src/rulesets/api'],
  ['src/rulesets/shared'],
  ['src/rulesets'],
  ['src/language'],
  ['src/import'],
  ['src/present'],
  ['src/host'],
  ['src/report', 'src/page', 'src/notebook', 'src/kernel', 'src/lsp'],
  ['src/cli'],
];
const directories = layers.flat();
const getLayerIndex = directory => layers.findIndex(layer => layer.includes(directory));

/** The layer index of the innermost listed directory that contains `path`, or -1 if there is none. */
function findLayerIndex(path) {
  const relativePath = relative(import.meta.dirname, path).replaceAll(sep, '/');
  if (/^src\/index\.[jt]s$/.test(relativePath)) return layers.length;
  return getLayerIndex(directories.find(directory => relativePath.startsWith(`${directory}/`)));
}

/** Returns why the file at `filePath` may not import `specifier`, or undefined if it may. */
function describeViolation(filePath, specifier) {
  const layerIndex = findLayerIndex(filePath);
  if (specifier.startsWith('.') && findLayerIndex(resolve(dirname(filePath), specifier)) > layerIndex)
    return 'a directory imports only from the layers above it';
  const hasGrammar = layerIndex === getLayerIndex('grammar') || dirname(filePath).endsWith(`40k${sep}abilities`);
  if (specifier.startsWith('chevrotain') && !hasGrammar) return 'only grammar/ and the 40k ability reader import chevrotain';
  if (isBuiltin(specifier) && layerIndex <= getLayerIndex('src/present')) return 'this layer also runs in a browser';
}

/** Resolves paths, and checks `import()` too, neither of which `no-restricted-imports` does. */
const layersRule = {
  create: context => ({
    'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration'({ source }) {
      const violation = typeof source?.value === 'string' && describeViolation(context.filename, source.value);
      if (violation) context.report({ node: source, message: `Cannot import "${source.value}": ${violation}.` });
    },
  }),
};

export default defineConfig(
  { ignores: ['**/dist', '.jupyter'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { eqeqeq: 'error' } },
  {
    files: ['{grammar,src,scripts,bench}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['**/*.cjs'],
    languageOptions: { globals: { require: 'readonly', process: 'readonly', __dirname: 'readonly' } },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  { files: ['{grammar,src}/**/*.ts'], plugins: { wcalc: { rules: { layers: layersRule } } }, rules: { 'wcalc/layers': 'error' } },
);
