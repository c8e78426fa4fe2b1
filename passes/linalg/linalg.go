// Package linalg transforms structured ops: into loops, into one another, and
// into tiles and vectors. The transformations are functions that the passes
// here and the transform dialect both call.
package linalg

import "github.com/irscope/irscope/passes"

// Passes lists the passes of the package.
var Passes = []*passes.Pass{ToLoops, ToAffineLoops, ToParallelLoops}
