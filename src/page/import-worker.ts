// The entry point of the playground's import worker. It is a separate bundle, which reports do not contain.
import { importBrowserFile } from './convert-file.js';

// `reportError` raises the worker's `error` event, which a rejected promise does not.
onmessage = ({ data }: MessageEvent<File>) => importBrowserFile(data).then(response => postMessage(response), reportError);
