package bufferization

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// AllocTensor gives a tensor that will have a buffer of its own.
var AllocTensor = ops.Add(&ir.OpDef{
	Name:    "bufferization.alloc_tensor",
	Summary: "A tensor that will get a new buffer, with undefined elements or a copy of another's.",
	Inputs: []ir.Param{
		shapes.Indices("sizes"),
		{Name: "copy", Type: ir.SameAs("result"), Arity: ir.Optional},
		{Name: "size_hint", Type: ir.IndexOnly, Arity: ir.Optional},
	},
	Results: []ir.Param{{Name: "result", Type: ir.AnyTensor}},
	Attrs:   []ir.AttrParam{{Name: "memory_space", Optional: true}},
	View:    ir.ViewAs[AllocTensorOp],
})

// AllocTensorOp is a view of an [AllocTensor].
type AllocTensorOp struct{ *ir.Op }

// NewAllocTensor inserts a new tensor with a size for each ? of t, or else as a copy of contents.
func NewAllocTensor(b *ir.Builder, t ir.Type, sizes []*ir.Value, contents *ir.Value) *ir.Value {
	return b.Create(AllocTensor,
		ir.State{Groups: [][]*ir.Value{sizes, ir.Maybe(contents), nil}, Types: []ir.Type{t}}).Result(0)
}

func (a AllocTensorOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed {
	if a.Copy() != nil {
		return tensor.SizesOf(b, a.Copy())
	}
	return ir.JoinMixed(shapes.Of(a.Result(0)), a.Sizes())
}

func (a AllocTensorOp) Verify() error {
	if a.Copy() == nil {
		return shapes.VerifyDynamicSizes(a.Op, a.Type(), a.Sizes())
	}
	if len(a.Sizes()) > 0 {
		return a.Errorf("takes its sizes from the tensor that it copies, so it can't have others")
	}
	return nil
}

func (AllocTensorOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("sizes", p.OperandList("(", ")")...)
	if p.Accept("copy") {
		s.Input("copy", p.OperandList("(", ")")...)
	}
	if p.Accept("size_hint") {
		p.Expect("=")
		s.Input("size_hint", p.Operand())
	}
	s.AttrDict()
	p.Expect(":")
	s.Types("result", p.Type())
}

func (a AllocTensorOp) Print(p *syntax.Printer) {
	p.Print("(", a.Sizes(), ")")
	if a.Copy() != nil {
		p.Print(" copy(", a.Copy(), ")")
	}
	if hint := a.SizeHint(); hint != nil {
		p.Print(" size_hint=", hint)
	}
	p.AttrDict(a.Op)
	p.Print(" : ", a.Type())
}

// DeallocTensor frees the buffer of a tensor.
var DeallocTensor = ops.Add(&ir.OpDef{
	Name:    "bufferization.dealloc_tensor",
	Summary: "Frees the buffer that a tensor will have.",
	Inputs:  []ir.Param{{Name: "tensor", Type: ir.AnyTensor}},
	Format:  "$tensor attr-dict `:` type($tensor)",
})

// Materialize says where a tensor must end up.
var Materialize = ops.Add(&ir.OpDef{
	Name:    "bufferization.materialize_in_destination",
	Summary: "Puts a tensor's elements into a given buffer, or into the buffer that another tensor will have.",
	Inputs: []ir.Param{
		{Name: "source", Type: ir.AnyTensor},
		{Name: "dest", Type: ir.OneOf(ir.AnyTensor, ir.AnyMemRef)},
	},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest"), Arity: ir.Optional}},
	Attrs:   []ir.AttrParam{ir.Flag("restrict"), ir.Flag("writable")},
	Traits:  ir.SameShape | ir.SameElementType,
	Format: "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` " +
		"functional-type(operands, results)",
	View: ir.ViewAs[MaterializeOp],
})

// MaterializeOp is a view of a [Materialize].
type MaterializeOp struct{ *ir.Op }

func (MaterializeOp) InitRange() (start, end int) { return 1, 2 }
func (m MaterializeOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed {
	return tensor.SizesOf(b, m.Dest())
}

func (m MaterializeOp) Effects() []ir.Effect {
	if tensor.Is(m.Dest()) {
		return nil
	}
	return []ir.Effect{{Kind: ir.Write, On: m.Dest()}}
}

func (m MaterializeOp) Verify() error {
	switch toTensor := tensor.Is(m.Dest()); {
	case toTensor != (m.NumResults() == 1):
		return m.Errorf("needs a result if its destination is a tensor, and none if it is a buffer")
	case toTensor && m.Restrict():
		return m.Errorf("can have 'restrict' only if its destination is a buffer")
	case toTensor == m.Writable():
		return m.Errorf("needs 'writable' if its destination is a buffer, and can't have it otherwise")
	case shapes.IsRanked(m.Source().Type()) != shapes.IsRanked(m.Dest().Type()):
		return m.Errorf("needs a source and a destination that are both ranked, or both unranked")
	}
	return nil
}
