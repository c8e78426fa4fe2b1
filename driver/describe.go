package driver

import "github.com/irscope/irscope/passes"

// DistinctArgs words the precondition that [passes.Pass.AssumesDistinctArgs] declares.
const DistinctArgs = "Assumes that memref arguments don't overlap."

// Describe returns a pass's summary, followed by what it takes for granted.
func Describe(pass *passes.Pass) string {
	if pass.AssumesDistinctArgs {
		return pass.Summary + " " + DistinctArgs
	}
	return pass.Summary
}
