/**
 * A vega-lite 5 specification. Its fields are untyped, because vega-lite's declarations are not part of this package
 * and need a newer TypeScript than tslab has.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type ChartSpec = Record<string, any>;

/** One observation of a tidy table, keyed by column name. */
export type Row = Record<string, string | number>;
