// Package general holds the passes that work on any dialect, through interfaces.
package general

import "github.com/irscope/irscope/passes"

// Bundle holds the package's passes.
var Bundle = &passes.Bundle{Passes: []*passes.Pass{
	CSE, SCCP, Inline, RemoveDeadValues, Mem2Reg, SROA,
	SymbolDCE, SymbolPrivatize, DuplicateFunctionElimination,
	StripDebugInfo, SnapshotOpLocations, PrintOpStats,
	ControlFlowSink, TopologicalSort, LoopInvariantSubsetHoisting,
	LoopInvariantCodeMotion,
	ViewOpGraph,
}}
