package driver

import (
	"context"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// MachineOf returns what cost models need to know of a target.
func MachineOf(target *codegen.Target) passes.Machine {
	return passes.Machine{VectorBits: target.VectorBits, VectorRegisters: target.VectorRegisters}
}

// Compile lowers a module by a recipe, tuned for the target, and generates its code.
func Compile(
	ctx context.Context, m *passes.Manager, module *ir.Op, recipe Recipe, options codegen.Options,
) (*codegen.Program, error) {
	if options.Target == nil {
		options.Target = codegen.HostTarget()
	}
	m.Machine = MachineOf(options.Target)
	if _, err := Lower(ctx, m, module, recipe); err != nil {
		return nil, err
	}
	return codegen.Compile(module, options)
}
