package bufferization

import (
	"github.com/irscope/irscope/passes"
)

// deallocationPipeline frees every buffer, as cheaply as it can.
var deallocationPipeline = &passes.Pass{
	Name: "buffer-deallocation-pipeline",
	Summary: "Frees every buffer after its last use: inserts deallocations, simplifies them, and lowers them to " +
		"memref.dealloc.",
	Options: []passes.Option{dynamicOwnership},
	Run: func(r *passes.Run) error {
		return r.RunPasses("expand-realloc{emit-deallocs=false},canonicalize," +
			insertDeallocations.Name + "{" + dynamicOwnership.Name + "=" +
			r.Text(dynamicOwnership.Name) + "},canonicalize," +
			simplifyDeallocations.Name + "," + lowerDeallocations.Name + ",cse,canonicalize")
	},
}
