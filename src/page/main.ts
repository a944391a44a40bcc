// The page's entry point. The same bundle runs as the worker, so that the file contains the engine only once.

/** The source text of this bundle, passed in by the decompression stub. */
declare const bundleSource: string;

if (typeof document === 'undefined') void import('./worker.js').then(({ startWorker }) => startWorker());
else
  void import('./app.js').then(({ App }) => new App(URL.createObjectURL(new Blob([bundleSource], { type: 'text/javascript' }))));
