// The kernelspec and language_info metadata that Jupyter lists and stores in notebooks.
import { version } from '../language/index.js';

export const kernelSpec = { name: 'wcalc', display_name: 'wcalc', language: 'wcalc' };

export const languageInfo = {
  name: 'wcalc',
  version,
  mimetype: 'text/x-wcalc',
  file_extension: '.wcalc',
  // JupyterLab's Cython mode highlights `#`, `"""`, `import`, `with` and `and`, and ends the unclosed quote in `24"` at the newline.
  // The Python mode auto-indents after text that it cannot parse, and in wcalc an indented line continues a statement.
  codemirror_mode: 'cython',
  pygments_lexer: 'text',
};
