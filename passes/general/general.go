// Package general holds the passes that work on any dialect, through interfaces.
package general

import "github.com/irscope/irscope/passes"

// Passes lists the package's passes.
var Passes = []*passes.Pass{
	CSE,
	LoopInvariantCodeMotion,
	ViewOpGraph,
}
