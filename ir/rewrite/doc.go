// Package rewrite changes IR in a way that can be watched and undone.
//
// Every pass edits through a [Rewriter], which tells its listener of each
// insertion, replacement, move, change and erasure. Changes are grouped into
// rewrites: one pattern applied, one fold, or one step of a plain pass (see
// [Rewriter.Try]). A [Tracer] hears of each attempt and of why it was declined.
//
// Three drivers apply a [Set] of patterns: [Greedy] until nothing changes,
// [Walk] once to each op, and [Convert] until a target is met.
package rewrite
