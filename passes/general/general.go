// Package general holds the passes that work on any dialect, through interfaces.
package general

import "github.com/irscope/irscope/passes"

// Passes lists the package's passes.
var Passes = []*passes.Pass{
	CSE, SCCP, Inline, RemoveDeadValues, Mem2Reg, SROA,
	SymbolDCE, SymbolPrivatize, DuplicateFunctionElimination,
	StripDebugInfo, SnapshotOpLocations, PrintOpStats,
	ControlFlowSink, TopologicalSort, LoopInvariantSubsetHoisting,
	LoopInvariantCodeMotion,
	ViewOpGraph,
}
