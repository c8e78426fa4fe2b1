package bufferization

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/passes"
)

// Deallocation has three stages. The first is simple and always right: each block ends with a bufferization.dealloc of
// all that it may own (ownership.go). That op compares addresses at run time, so the second stage decides what it can
// beforehand (dealloc_simplify.go). The third turns what is left into conditions round memref.dealloc (dealloc_lower.go).

var deallocationPipeline = &passes.Pass{
	Name: "buffer-deallocation-pipeline",
	Summary: "Frees every buffer after its last use: inserts deallocations, simplifies them, and lowers them to " +
		"memref.dealloc.",
	Options: []passes.Option{dynamicOwnership},
	Run: func(r *passes.Run) error {
		return r.RunPasses(strings.Join([]string{
			"expand-realloc{emit-deallocs=false}", "canonicalize",
			fmt.Sprintf("%s{%s=%s}", insertDeallocations.Name, dynamicOwnership.Name, r.Text(dynamicOwnership.Name)), "canonicalize",
			simplifyDeallocations.Name,
			lowerDeallocations.Name, "cse", "canonicalize",
		}, ","))
	},
}
