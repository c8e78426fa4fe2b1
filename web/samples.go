package web

import (
	"strings"
	"sync"

	"github.com/irscope/irscope/session/api"
)

// Samples returns, by the name of each built-in pass, a small document in which that pass has something to do.
//
// A file of samples holds examples, parted by `// -----`. One example serves each pass that it lists.
var Samples = sync.OnceValue(func() map[string]api.Document {
	samples := map[string]api.Document{}
	for _, example := range readExamples("samples/*.mlir") {
		for flag := range strings.SplitSeq(example.Document.Pipeline, "\n") {
			pass, _, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
			sample := example.Document
			sample.Pipeline, sample.Manual, sample.View = flag, true, &api.View{Step: &api.StepName{Name: pass}}
			samples[pass] = sample
		}
	}
	return samples
})
