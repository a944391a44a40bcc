// The interface between `optimize order` and a ruleset's own search.

/** The most orders that `optimize order` solves one by one. */
export const maxEnumeratedOrders = 720;

export interface OrderSearchResult {
  /** A permutation of the indices of the left side's groups. */
  readonly order: readonly number[];
  /** Present if `order` is not proven to be the best: no order exceeds these mean casualties, or this damage if there are none. */
  readonly upperBound?: number;
}
