package driver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// Reproducer returns IR with a pipeline appended, in the form that
// --run-reproducer reads, here and in mlir-opt.
func Reproducer(text string, pipeline passes.Pipeline) string {
	const form = `%s
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: %v,
      disable_threading: false,
      verify_each: true
    }
  }
#-}
`
	return fmt.Sprintf(form, text, ir.NewString(pipeline.String()))
}

// ReproducerPipeline returns the pipeline that a reproducer holds.
func ReproducerPipeline(registry *passes.Registry, text string) (passes.Pipeline, error) {
	_, settings, _ := strings.Cut(text, "mlir_reproducer:")
	_, value, found := strings.Cut(settings, "pipeline:")
	if !found {
		return nil, errors.New("the input holds no reproducer's pipeline")
	}
	value, _, _ = strings.Cut(value, "\n")
	value = strings.TrimRight(value, ", \r")
	pipeline, err := syntax.ParseWith(value, syntax.ParseOptions{}, (*syntax.Parser).StringLiteral)
	if err != nil {
		return nil, err
	}
	return registry.ParsePipeline(pipeline)
}
