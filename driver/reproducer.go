package driver

import (
	"errors"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// Reproducer returns IR with a pipeline appended, in the form that
// --run-reproducer reads, here and in mlir-opt.
func Reproducer(text string, pipeline passes.Pipeline) string {
	return text + "\n{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: " +
		ir.NewString(pipeline.String()).String() + ",\n      disable_threading: false,\n      verify_each: true\n    }\n  }\n#-}\n"
}

// ReproducerPipeline returns the pipeline that a reproducer holds.
func ReproducerPipeline(registry *passes.Registry, text string) (passes.Pipeline, error) {
	_, settings, _ := strings.Cut(text, "mlir_reproducer:")
	_, value, found := strings.Cut(settings, "pipeline:")
	if !found {
		return nil, errors.New("the input holds no reproducer's pipeline")
	}
	value, _, _ = strings.Cut(value, "\n")
	pipeline, err := syntax.ParseWith(strings.TrimRight(value, ", \r"), syntax.ParseOptions{}, (*syntax.Parser).StringLiteral)
	if err != nil {
		return nil, err
	}
	return registry.ParsePipeline(pipeline)
}
