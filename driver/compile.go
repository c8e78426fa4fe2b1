package driver

import (
	"cmp"
	"context"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/optimize"
	"github.com/irscope/irscope/passes/plan"
)

// Read parses and verifies a source.
func Read(source string, options syntax.ParseOptions) (*ir.Op, error) {
	module, err := syntax.Parse(source, options)
	if err != nil {
		return nil, err
	}
	err = ir.Verify(module, options.Dialects...)
	if err != nil {
		offerUpdate(err, source, options)
	}
	return module, err
}

// offerUpdate gives a fix to each of the verifier's errors that goes away once the source is in today's syntax.
func offerUpdate(faults error, source string, options syntax.ParseOptions) {
	fix := syntax.LegacyFix(source)
	if fix == nil {
		return
	}
	options.Named, options.Layout = nil, nil // the caller asked about its own text
	updated, err := syntax.Parse(fix.Text, options)
	if err != nil {
		return
	}
	remains := map[string]bool{}
	for _, d := range ir.Diagnostics(ir.Verify(updated, options.Dialects...)) {
		remains[d.Message] = true
	}
	for _, d := range ir.Diagnostics(faults) {
		if !remains[d.Message] {
			d.Fix = fix
		}
	}
}

// A Recipe says how to take a module down to a goal.
type Recipe struct {
	// Passes come first. Without any, the module's own transform schedule runs, if it has one.
	Passes passes.Pipeline
	// Optimize tiles, fuses and vectorizes before lowering; FastMath lets that reorder float arithmetic.
	Optimize, FastMath bool
	// Goal names where the lowering ends, if not at [passes.LLVM].
	Goal string
}

// Lower runs a recipe's passes and then the automatic lowering. It returns the
// steps that ran, which are [passes.Step.Automatic] beyond the recipe's own.
func Lower(ctx context.Context, m *passes.Manager, module *ir.Op, recipe Recipe) (passes.Pipeline, error) {
	ran, err := Prepare(ctx, m, module, recipe)
	if err != nil {
		return ran, err
	}
	goal := cmp.Or(recipe.Goal, passes.LLVM)
	if goal == passes.LLVM {
		if err := checkVectorRows(module); err != nil {
			return ran, err
		}
	}
	lowering, err := plan.Lower(ctx, m, module, goal)
	return append(ran, lowering...), err
}

// checkVectorRows refuses a vector that lowering, which writes ops for each row, would take long over.
func checkVectorRows(module *ir.Op) error {
	const maxRows = 1 << 16
	for op := range module.Walk() {
		for _, values := range [...][]*ir.Value{op.Operands(), op.Results()} {
			for _, v := range values {
				t, isVector := v.Type().(*ir.VectorType)
				if isVector && t.Rank() > 1 && t.Count()/max(t.Shape[t.Rank()-1], 1) > maxRows {
					return op.Errorf("uses %v, which has more than the limit of %d rows", t, maxRows)
				}
			}
		}
	}
	return nil
}

// Prepare runs the part of [Lower] that precedes the automatic lowering.
func Prepare(ctx context.Context, m *passes.Manager, module *ir.Op, recipe Recipe) (passes.Pipeline, error) {
	pipeline := slices.Clip(recipe.Passes)
	automatic := ""
	if hasSchedule(module) {
		if len(pipeline) == 0 {
			automatic = "--transform-interpreter"
		}
		automatic += " --test-transform-dialect-erase-schedule"
	}
	if err := m.Run(ctx, module, pipeline); err != nil {
		return pipeline, err
	}
	pipeline, err := plan.Run(ctx, m, module, pipeline, automatic)
	if err != nil || !recipe.Optimize {
		return pipeline, err
	}
	return plan.Run(ctx, m, module, pipeline, optimize.Pipeline(m.Registry, module, recipe.FastMath))
}

func hasSchedule(module *ir.Op) bool {
	for op := range module.Body().Ops() {
		if op.Def.DialectName() == "transform" || op.Def == module.Def && hasSchedule(op) {
			return true
		}
	}
	return false
}
