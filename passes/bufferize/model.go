package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// A Model says what an op on tensors will do once it is on buffers. Most come from a function such as [Updating].
// The analysis believes it: an op that writes where its model says that it reads gives wrong results.
type Model struct {
	// Access says whether the op reads and writes the buffer of an operand. The default is that it reads.
	Access func(a *Analysis, use *ir.Use) ir.EffectKind
	// Aliases returns the values that share the operand's buffer if it works in place. The default is none.
	Aliases func(a *Analysis, use *ir.Use) []Alias
	// BufferType returns the type of the buffer of a result or argument. The default is that of the aliased operand.
	BufferType func(b *Rewriter, v *ir.Value) *ir.MemRefType
	// Rewrite inserts the op's counterpart and calls [Rewriter.ReplaceByBuffers], or else changes the op itself.
	// Ops on tensors that it makes are rewritten in turn, in place. A terminator needs none: its parent changes it.
	Rewrite func(b *Rewriter, op *ir.Op)

	// The fields from here on save copies.

	// Undefined reports whether the op's result has no contents yet.
	Undefined func(op *ir.Op) bool
	// Elementwise reports whether the op reads each element through one use before it writes it through the other.
	Elementwise func(read, write *ir.Use) bool
	// KeepsIndices says that an alias of another type still has each element of its operand at the same indices.
	KeepsIndices bool
	// Inserts describes the op, if all that it does is to put one tensor into another.
	Inserts func(op *ir.Op) (Insertion, bool)

	// The fields from here on are for ops with special needs.

	// ReadOnly reports whether a result or argument of the op must not be overwritten.
	ReadOnly func(a *Analysis, v *ir.Value) bool
	// Claim says how much the op's operands need to work in place.
	Claim Claim
	// Runs says how the op runs its regions. The default is [Repeatedly], but [Once] for a function, and
	// for an [ir.RegionBranch] that is no loop.
	Runs func(op *ir.Op) Schedule
	// Check runs after the analysis of the op's function.
	Check func(a *Analysis, op *ir.Op) error
	// Settle runs once the operands of the op, and of those within it, have their copies. It edits in a [Rewriter.Step].
	Settle func(b *Rewriter, op *ir.Op)
	// AtBoundary says that the op is bufferized only if the boundaries of functions are.
	AtBoundary bool
	// StaysOnTensors says that the op has no counterpart on buffers, and that only Runs is known of it.
	StaysOnTensors bool
}

// Part returns the part of a bundle that makes its ops bufferizable.
func Part(models func() ir.Table[*Model]) passes.Part { return passes.Supply(models) }

// An Alias is a value that shares the buffer of an operand.
type Alias struct {
	Value   *ir.Value
	Whole   bool // it has all of that buffer, not a part
	Certain bool // it can't have another buffer instead
}

// A Claim says how much an operand needs to work in place.
type Claim uint8

// The claims.
const (
	Ordinary Claim = iota
	// Early operands get their chance before the ordinary ones.
	Early
	// Pinned operands come first of all, and it is an error if one can't work in place.
	Pinned
	// Shared operands never get a copy: the op around them has seen to that.
	Shared
)

// A Schedule says how an op runs its regions, each time that it runs itself.
type Schedule uint8

// The schedules.
const (
	Once       Schedule = iota // each region at most once
	Either                     // at most one of the regions, once
	Repeatedly                 // any number of times, one after another
	InParallel                 // any number of times, at the same time
)

// Always returns the Runs of a model whose ops all have one schedule.
func (s Schedule) Always() func(*ir.Op) Schedule { return func(*ir.Op) Schedule { return s } }

// model returns the model of an op, or nil if the op is to stay on tensors.
func (a *Analysis) model(op *ir.Op) *Model {
	model := a.models[op.Def]
	if model == nil || model.StaysOnTensors || model.AtBoundary && !a.options.Functions || a.isFilteredOut(op) {
		return nil
	}
	return model
}

func (a *Analysis) isFilteredOut(op *ir.Op) bool {
	only := a.options.Dialects
	return len(only) > 0 && !slices.Contains(only, op.Def.DialectName())
}
