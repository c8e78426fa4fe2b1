package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

var position = []ir.AttrParam{{Name: "position", Kind: ir.I64Array}}

// ExtractValue reads a member of a struct or array.
var ExtractValue = ops.Add(&ir.OpDef{
	Name:    "llvm.extractvalue",
	Summary: "One member of a struct or array.",
	Inputs:  []ir.Param{{Name: "container", Type: aggregate}},
	Results: result(ir.AnyType),
	Attrs:   position,
	Traits:  ir.Pure,
	Format:  "$container `` $position attr-dict `:` type($container) ` `",
	View:    ir.ViewAs[ExtractValueOp],
})

// ExtractValueOp is a view of an [ExtractValue].
type ExtractValueOp struct{ *ir.Op }

// Position returns the path to the member.
func (e ExtractValueOp) Position() []int64 { return Position(e.Op) }

// Position returns the path to the member.
func (i InsertValueOp) Position() []int64 { return Position(i.Op) }

// Position returns the path to the member that an [ExtractValue] or [InsertValue] names.
func Position(op *ir.Op) []int64 { return op.Properties()[0].(*ir.DenseArrayAttr).Values }

func positionAttr(path []int64) ir.NamedAttr {
	return ir.Named("position", ir.NewDenseArray(ir.I64, path...))
}

// Extract inserts an [ExtractValue].
func Extract(b *ir.Builder, container *ir.Value, path ...int64) *ir.Value {
	return b.Create(ExtractValue, ir.State{
		Operands: []*ir.Value{container},
		Types:    []ir.Type{Member(container.Type(), path...)},
		Attrs:    []ir.NamedAttr{positionAttr(path)},
	}).Result(0)
}

func memberAt(op *ir.Op) (ir.Type, error) {
	container := op.Operand(0).Type()
	if t := Member(container, Position(op)...); t != nil {
		return t, nil
	}
	return nil, op.Errorf("names the position %v, which %v does not have", Position(op), container)
}

func (e ExtractValueOp) InferResults() ([]ir.Type, error) {
	t, err := memberAt(e.Op)
	return []ir.Type{t}, err
}

// Fold reads a member of a member in one step, and looks back through insertions for the one that set the member.
func (e ExtractValueOp) Fold(f *ir.Folding) bool {
	path := e.Position()
	if outer, ok := ir.DefinedBy[ExtractValueOp](e.Container()); ok && outer != e {
		return f.InPlace(func() {
			e.SetAttr("position", positionAttr(slices.Concat(outer.Position(), path)).Value)
			e.SetOperand(0, outer.Container())
		})
	}
	if IsTypeless(f.Constants[0]) {
		return f.ToAttr(f.Constants[0])
	}
	container := skipInsertionsBeside(e.Container(), path)
	if insert, ok := ir.DefinedBy[InsertValueOp](container); ok && slices.Equal(insert.Position(), path) {
		return f.ToValue(insert.Value())
	}
	if container == e.Container() {
		return false
	}
	return f.InPlace(func() { e.SetOperand(0, container) })
}

// skipInsertionsBeside returns a container as it was before the insertions that leave the member at a path alone.
func skipInsertionsBeside(container *ir.Value, path []int64) *ir.Value {
	const maxChain = 4096 // in a graph region, it may be a cycle
	for steps := 0; steps < maxChain && container.IsResultOf(InsertValue); steps++ {
		insert := InsertValueOp{container.Op()}
		inserted := insert.Position()
		shared := min(len(inserted), len(path))
		if slices.Equal(inserted[:shared], path[:shared]) {
			break
		}
		container = insert.Container()
	}
	return container
}

// InsertValue replaces a member of a struct or array.
var InsertValue = ops.Add(&ir.OpDef{
	Name:    "llvm.insertvalue",
	Summary: "A copy of a struct or array with one member replaced.",
	Inputs:  []ir.Param{{Name: "container", Type: aggregate}, {Name: "value"}},
	Results: result(ir.SameAs("container")),
	Attrs:   position,
	Traits:  ir.Pure,
	Format:  "$value `,` $container `` $position attr-dict `:` type($container) custom<Member>",
	View:    ir.ViewAs[InsertValueOp],
})

// InsertValueOp is a view of an [InsertValue].
type InsertValueOp struct{ *ir.Op }

// Insert inserts an [InsertValue].
func Insert(b *ir.Builder, container, value *ir.Value, path ...int64) *ir.Value {
	return b.Create(InsertValue, ir.State{
		Operands: []*ir.Value{container, value},
		Types:    []ir.Type{container.Type()},
		Attrs:    []ir.NamedAttr{positionAttr(path)},
	}).Result(0)
}

// Pack inserts the ops that make a struct or array of type t from its first members.
func Pack(b *ir.Builder, t ir.Type, members ...*ir.Value) *ir.Value {
	packed := b.MakeAs(Poison, t)
	for i, member := range members {
		packed = Insert(b, packed, member, int64(i))
	}
	return packed
}

// Directive gives the inserted value the type of the member, which is not written.
func (InsertValueOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{
		Parse: func(_ *syntax.Parser, s *syntax.State, _ []string) {
			container, path := s.TypesOf("container")[0], ir.IntsOf(s.Attr("position"))
			member := Member(container, path...)
			if member == nil {
				s.Fail("names the position %v, which %v does not have", path, container)
			}
			s.Types("value", member)
		},
		Print: func(*syntax.Printer, *ir.Op, []string) {},
	}
}

func (i InsertValueOp) Verify() error {
	member, err := memberAt(i.Op)
	if value := i.Value().Type(); err == nil && value != member {
		return i.Errorf("inserts %v where the container holds %v", value, member)
	}
	return err
}

// ExtractElement reads a lane of a vector.
var ExtractElement = ops.Add(&ir.OpDef{
	Name:    "llvm.extractelement",
	Summary: "One lane of a vector.",
	Inputs:  []ir.Param{{Name: "vector", Type: anyVector}, {Name: "position", Type: ir.AnySignless}},
	Results: result(ir.ElementOf("vector")),
	Traits:  ir.Pure,
	Format:  "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
	View:    ir.ViewAs[ExtractElementOp],
})

// ExtractElementOp is a view of an [ExtractElement].
type ExtractElementOp struct{ *ir.Op }

// InsertElement replaces a lane of a vector.
var InsertElement = ops.Add(&ir.OpDef{
	Name:    "llvm.insertelement",
	Summary: "A copy of a vector with one lane replaced.",
	Inputs: []ir.Param{
		{Name: "vector", Type: anyVector},
		{Name: "value", Type: ir.ElementOf("vector")},
		{Name: "position", Type: ir.AnySignless},
	},
	Results: result(ir.SameAs("vector")),
	Traits:  ir.Pure,
	Format:  "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
	View:    ir.ViewAs[InsertElementOp],
})

// InsertElementOp is a view of an [InsertElement].
type InsertElementOp struct{ *ir.Op }

// ShuffleVector picks lanes from two vectors.
var ShuffleVector = ops.Add(&ir.OpDef{
	Name:    "llvm.shufflevector",
	Summary: "The lanes of two vectors that a mask lists; -1 gives poison.",
	Inputs:  []ir.Param{{Name: "v1", Type: anyVector}, {Name: "v2", Type: ir.SameAs("v1")}},
	Results: result(anyVector),
	Attrs:   []ir.AttrParam{{Name: "mask", Kind: ir.I32Array}},
	Traits:  ir.Pure,
	Format:  "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `",
	View:    ir.ViewAs[ShuffleVectorOp],
})

// ShuffleVectorOp is a view of a [ShuffleVector].
type ShuffleVectorOp struct{ *ir.Op }

// Shuffle inserts a [ShuffleVector].
func Shuffle(b *ir.Builder, v1, v2 *ir.Value, mask []int64) *ir.Value {
	b.Arena.WeighLanes(len(mask))
	attr := ir.Named("mask", ir.NewDenseArray(ir.I32, mask...))
	return b.Create(ShuffleVector, ir.State{Operands: []*ir.Value{v1, v2}, Attrs: []ir.NamedAttr{attr}}).Result(0)
}

func (s ShuffleVectorOp) InferResults() ([]ir.Type, error) {
	source, mask := s.V1().Type().(*ir.VectorType), s.Mask()
	if len(mask) == 0 || slices.Min(mask) < -1 || slices.Max(mask)/2 >= source.Shape[0] {
		return nil, s.Errorf("needs a mask that lists lanes of its two operands")
	}
	repeatsFirstLane := slices.Min(mask) == 0 && slices.Max(mask) == 0
	if source.Scalable != nil && !repeatsFirstLane {
		return nil, s.Errorf("can only repeat the first lane of a scalable vector")
	}
	return []ir.Type{ir.ScalableVector([]int64{int64(len(mask))}, source.Scalable, source.Elem)}, nil
}
