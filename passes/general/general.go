// Package general holds the passes that work on any dialect. They name no op: they know ops by their traits, their
// effects and the interfaces of package ir, such as [ir.LoopLike], [ir.StackAllocation] and [ir.SubsetAccess].
//
// What takes more than one op's definition, a bundle brings as [Support]:
//
//	Parts: []passes.Part{general.Part(func() general.Support { return general.Support{Jump: cf.Br} })}
package general

import "github.com/irscope/irscope/passes"

// Bundle holds the package's passes.
var Bundle = &passes.Bundle{Passes: []*passes.Pass{
	CSE, SCCP, Inline, RemoveDeadValues, Mem2Reg,
	SymbolDCE, SymbolPrivatize, DuplicateFunctionElimination,
	StripDebugInfo, SnapshotOpLocations, PrintOpStats,
	ControlFlowSink, TopologicalSort, LoopInvariantSubsetHoisting,
	LoopInvariantCodeMotion,
	ViewOpGraph,
}}
