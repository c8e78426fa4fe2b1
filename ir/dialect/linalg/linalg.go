// Package linalg defines structured ops. Each stands for a nest of loops: an
// indexing map for each operand says which element a point of the nest uses,
// and a region says what is computed from those elements.
//
// [Generic] spells all of that out. The named ops, such as [Matmul], imply it.
// [Structured] is the view that they share.
package linalg

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
)

var ops ir.OpList

// Dialect is the linalg dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "linalg",
	Summary:  "Whole loop nests as single ops, on tensors or buffers: contractions, convolutions, maps and reductions.",
	Ops:      &ops,
	Enums:    []*ir.Enum{IteratorType, TypeFn, ElementwiseKind, unaryFn, binaryFn, ternaryFn},
	Constant: arith.Materialize,
})

// An Iterator says whether the trips of a loop are independent.
type Iterator int64

// The kinds of loop.
const (
	Parallel Iterator = iota
	Reduction
)

// IteratorType is the attribute that holds an [Iterator].
var IteratorType = &ir.Enum{Name: "linalg.iterator_type", Cases: []string{"parallel", "reduction"}}

// Yield ends the region of a structured op.
var Yield = ops.Add(&ir.OpDef{
	Name:    "linalg.yield",
	Summary: "Gives the new element of each output of a structured op.",
	Inputs:  []ir.Param{{Name: "values", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Format:  "$values attr-dict (`:` type($values)^)?",
	View:    ir.ViewAs[YieldOp],
})

// YieldOp is a view of a [Yield].
type YieldOp struct{ *ir.Op }

func (y YieldOp) Verify() error {
	parent, ok := AsStructured(y.Parent())
	if !ok {
		return y.Errorf("must end the region of a structured op")
	}
	if want := elementTypes(parent.Outs()); !ir.HaveTypes(y.Operands(), want) {
		return y.Errorf("gives %v, but the outputs of '%s' have the elements %v", ir.TypesOf(y.Operands()),
			parent.Name(), want)
	}
	return nil
}

// Index gives the position in a loop.
var Index = ops.Add(&ir.OpDef{
	Name:    "linalg.index",
	Summary: "The present position in one of the loops of a structured op.",
	Results: []ir.Param{{Name: "result", Type: ir.IndexOnly}},
	Attrs:   []ir.AttrParam{{Name: "dim", Kind: ir.I64Kind}},
	Traits:  ir.Pure | ir.ReadsParent,
	Format:  "$dim attr-dict `:` type($result)",
	View:    ir.ViewAs[IndexOp],
})

// IndexOp is a view of an [Index].
type IndexOp struct{ *ir.Op }

// NewIndex inserts the position in a loop.
func NewIndex(b *ir.Builder, loop int) *ir.Value {
	return b.Create(Index, ir.State{Attrs: []ir.NamedAttr{ir.Named("dim", ir.NewInt(ir.I64, int64(loop)))}}).Result(0)
}

// Loop returns the number of the loop, from the outermost.
func (i IndexOp) Loop() int { return int(i.Dim()) }

// SetLoop makes the op ask for another loop.
func (i IndexOp) SetLoop(loop int) { i.SetAttr("dim", ir.NewInt(ir.I64, int64(loop))) }

func (i IndexOp) Verify() error {
	parent, ok := AsStructured(i.Parent())
	if !ok {
		return i.Errorf("must stand directly in a structured op")
	}
	if loops := parent.NumLoops(); i.Loop() < 0 || i.Loop() >= loops {
		return i.Errorf("asks for loop %d, but '%s' has %s", i.Loop(), parent.Name(), ir.Plural(loops, "loop"))
	}
	return nil
}

func (i IndexOp) Fold(f *ir.Folding) bool {
	parent, ok := AsStructured(i.Parent())
	if !ok || parent.StaticRanges()[i.Loop()] != 1 {
		return false
	}
	return f.ToAttr(ir.NewIndex(0)) // the position in the only trip
}
