// Package mir is the back end's machine-independent IR: functions in SSA form
// over integers, floats and vectors of them. It has no aggregates, and
// addresses are plain 64-bit integers.
//
// A Func is a graph of Blocks, and a Block is a list of Values. Each Value has
// a small dense ID, so passes keep their facts in slices. Constants belong to
// no block.
//
// Values are made only by a Builder, which simplifies each one and reuses an
// equal value that is already available. Most passes are therefore one call of
// Func.Rewrite with a function that says what a value becomes.
package mir
