package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// The attributes of a transfer.
const (
	PermutationMap = "permutation_map"
	InBounds       = "in_bounds"
)

var (
	transferAttrs = []ir.AttrParam{{Name: PermutationMap, Kind: ir.MapKind},
		{Name: InBounds, Kind: ir.ListOf(ir.BoolKind)}}
	optionalMask = ir.Param{Name: "mask", Type: laneMask, Arity: ir.Optional}
)

// TransferRead reads a vector that may be permuted, broadcast, masked or partly out of bounds.
var TransferRead = ops.Add(&ir.OpDef{
	Name:    "vector.transfer_read",
	Summary: "Reads a vector from a buffer or tensor, with padding for what is masked off or out of bounds.",
	Inputs:  place(bufferOrTensor, ir.Param{Name: "padding", Type: ir.ElementOf("base")}, optionalMask),
	Results: result(ir.AnyVector),
	Attrs:   transferAttrs,
	View:    viewTransfer,
})

// TransferWrite writes a vector that may be permuted, masked or partly out of bounds.
var TransferWrite = ops.Add(&ir.OpDef{
	Name:    "vector.transfer_write",
	Summary: "Writes a vector to a buffer or tensor, but for what is masked off or out of bounds.",
	Inputs:  append([]ir.Param{{Name: "value", Type: ir.AnyVector}}, place(bufferOrTensor, optionalMask)...),
	Results: newTensor,
	Attrs:   transferAttrs,
	View:    viewTransfer,
})

// TransferOp is a view of a [TransferRead] or [TransferWrite].
type TransferOp struct{ AccessOp }

func viewTransfer(op *ir.Op) any { return AsTransfer(op) }

// AsTransfer returns the view of an op that is known to be a transfer.
func AsTransfer(op *ir.Op) TransferOp { return TransferOp{AccessOp{op}} }

// A Transfer is what a read and a write have in common.
type Transfer struct {
	Base    *ir.Value
	Indices []*ir.Value
	// Map gives the dimension of Base that each of the vector's runs along, or
	// 0 for a broadcast. If it is nil, they are the trailing ones.
	Map *expr.Map
	// InBounds marks the vector's dimensions that need no check. If it is nil, none is marked.
	InBounds []bool
	Mask     *ir.Value // may be nil
}

// Read inserts a [TransferRead].
func (t Transfer) Read(b *ir.Builder, vector ir.Type, padding *ir.Value) *ir.Value {
	return b.Create(TransferRead, ir.State{
		Groups: [][]*ir.Value{{t.Base}, t.Indices, {padding}, ir.Maybe(t.Mask)},
		Types:  []ir.Type{vector},
		Attrs:  t.attrs(vector),
	}).Result(0)
}

// Write inserts a [TransferWrite], which has a result if Base is a tensor.
func (t Transfer) Write(b *ir.Builder, value *ir.Value) *ir.Op {
	s := ir.State{Groups: [][]*ir.Value{{value}, {t.Base}, t.Indices, ir.Maybe(t.Mask)}, Attrs: t.attrs(value.Type())}
	if ir.Is[*ir.TensorType](t.Base.Type()) {
		s.Types = []ir.Type{t.Base.Type()}
	}
	return b.Create(TransferWrite, s)
}

func (t Transfer) attrs(vector ir.Type) []ir.NamedAttr {
	if t.Map == nil {
		t.Map = defaultMap(t.Base.Type(), vector)
	}
	if t.InBounds == nil {
		t.InBounds = make([]bool, len(t.Map.Results))
	}
	return []ir.NamedAttr{ir.Named(PermutationMap, ir.NewMap(t.Map)), ir.Named(InBounds, boolList(t.InBounds))}
}

func boolList(flags []bool) ir.Attr {
	elems := make([]ir.Attr, len(flags))
	for i, flag := range flags {
		elems[i] = ir.NewBool(flag)
	}
	return ir.NewArray(elems...)
}

// defaultMap returns the map of a transfer along the trailing dimensions, or nil if there are too few.
func defaultMap(base, vector ir.Type) *expr.Map {
	have := ir.ShapeOf(base).Rank()
	need := len(DimsOf(vector)) - len(DimsOf(ir.ElemOf(base)))
	switch {
	case have == 0 && slices.Equal(DimsOf(vector), []Dim{Unit}) && need == 1:
		return expr.ConstMap(0)
	case need < 0 || need > have:
		return nil
	}
	return expr.MinorIdentityMap(have, need)
}

// Parts returns a copy of the op's operands and attributes, from which to make another.
func (t TransferOp) Parts() Transfer {
	return Transfer{t.Memref(), slices.Clone(t.Indices()), t.Map(), t.InBounds(), t.Mask()}
}

// Map returns the dimension of the base that each of the vector's runs along, or 0 for a broadcast.
func (t TransferOp) Map() *expr.Map { return t.MapAttr(PermutationMap) }

// Padding returns what a read gives for the elements that it skips.
func (t TransferOp) Padding() *ir.Value { return t.Input("padding") }

// InBounds returns a new list that marks the vector's dimensions that need no check.
func (t TransferOp) InBounds() []bool {
	attrs := t.ArrayAttr(InBounds)
	flags := make([]bool, len(attrs))
	for i, flag := range attrs {
		flags[i] = flag.(*ir.IntAttr).Int64() != 0
	}
	return flags
}

// SetInBounds changes what [TransferOp.InBounds] returns.
func (t TransferOp) SetInBounds(flags []bool) { t.SetAttr(InBounds, boolList(flags)) }

// DropMask makes the transfer move all its lanes.
func (t TransferOp) DropMask() { t.SetInputs("mask") }

// MayOverrun reports whether some dimension needs a bounds check.
func (t TransferOp) MayOverrun() bool { return slices.Contains(t.InBounds(), false) }

// Broadcasts reports whether some dimension of the vector repeats one element.
func (t TransferOp) Broadcasts() bool {
	return slices.ContainsFunc(t.Map().Results, (*expr.Expr).IsConst)
}

func (t TransferOp) Speculatable() bool       { return t.OnTensor() && t.IsSafe() }
func (t TransferOp) MaskType() *ir.VectorType { return TransferMaskType(t.VectorType(), t.Map()) }

// InitRange makes a write's base its destination. A read has none.
func (t TransferOp) InitRange() (start, end int) {
	if t.Writes() {
		return 1, 2
	}
	return 0, 0
}

// Subset returns the box of a tensor that a transfer without a mask reads or writes.
func (t TransferOp) Subset() (ir.Subset, bool) {
	if !t.OnTensor() || t.Mask() != nil || t.VectorType().Scalable != nil {
		return ir.Subset{}, false
	}
	rank := len(t.Indices())
	subset := ir.Subset{
		Whole:   t.Use(0),
		Offsets: shapes.Mix(t.Indices()), Sizes: shapes.Repeat(1, rank), Strides: shapes.Repeat(1, rank),
		Arrangement: t.Attr(PermutationMap), MayOverhang: !t.IsWhole(),
	}
	if t.Writes() {
		subset.Inserted, subset.Whole = t.Use(0), t.Use(1)
	}
	for i, result := range t.Map().Results {
		if result.Kind == expr.KindDim {
			subset.Sizes[result.Value] = ir.Static(t.VectorType().Shape[i])
		}
	}
	return subset, true
}

// TransferMaskType returns the type of a transfer's mask, whose dimensions are
// in the base's order and leave out those that are broadcast.
func TransferMaskType(vector ir.Type, m *expr.Map) *ir.VectorType {
	lanes := DimsOf(vector)
	var dims []Dim
	for dim := range m.Dims {
		if i := m.ResultOfDim(dim); i >= 0 && i < len(lanes) {
			dims = append(dims, lanes[i])
		}
	}
	if dims == nil {
		dims = []Dim{Unit}
	}
	return Of(dims, ir.I1)
}

func (t TransferOp) Verify() error {
	if err := t.verifyPlace(); err != nil {
		return err
	}
	base := ir.ShapeOf(t.Memref().Type())
	vector, m := t.VectorType(), t.Map()
	unit := ir.Vector(nil, base.Elem)
	if elem, ok := base.Elem.(*ir.VectorType); ok {
		unit = elem
		if t.Mask() != nil {
			return t.Errorf("can't have a mask, since the base's elements are vectors")
		}
	}
	if rowBits(vector)%max(rowBits(unit), 1) != 0 {
		return t.Errorf("moves %v, whose rows are no whole number of the base's elements", vector)
	}
	rank := vector.Rank() - unit.Rank()
	switch {
	case m.Symbols != 0 || m.Dims != base.Rank() || len(m.Results) != rank:
		return t.Errorf("needs a permutation_map from the base's %d dimensions to %d of the vector's, but has %v",
			base.Rank(), rank, m)
	case !hasDistinctDimsOrZeros(m):
		return t.Errorf("needs a permutation_map whose results are distinct dimensions or 0, but has %v", m)
	case t.Writes() && t.Broadcasts():
		return t.Errorf("can't broadcast: only a read may have 0 in its permutation_map")
	case len(t.ArrayAttr(InBounds)) != rank:
		return t.Errorf("needs %s in 'in_bounds'", ir.Plural(rank, "flag"))
	case t.Mask() != nil && TypeOf(t.Mask()) != t.MaskType():
		return t.Errorf("has a mask of type %v, but needs %v", t.Mask().Type(), t.MaskType())
	}
	return nil
}

// hasDistinctDimsOrZeros reports whether each result of a map is 0, or a dimension that no other result is.
func hasDistinctDimsOrZeros(m *expr.Map) bool {
	for i, e := range m.Results {
		isNewDim := e.Kind == expr.KindDim && !slices.Contains(m.Results[:i], e)
		if !isNewDim && !e.Is(0) {
			return false
		}
	}
	return true
}

func (TransferOp) Parse(p *syntax.Parser, s *syntax.State) {
	writes := s.Def == TransferWrite
	if writes {
		s.Input("value", p.Operand())
		p.Expect(",")
	}
	s.Input("base", p.Operand())
	s.Input("indices", p.OperandList("[", "]")...)
	if !writes {
		p.Expect(",")
		s.Input("padding", p.Operand())
	}
	if p.Accept(",") {
		s.Input("mask", p.Operand())
	}
	s.AttrDict()
	p.Expect(":")
	pos := p.Pos()
	types := p.Types()
	if writes {
		slices.Reverse(types)
	}
	if len(types) != 2 || !bufferOrTensor.Admits(types[0]) || !ir.AnyVector.Admits(types[1]) {
		p.FailAt(pos, "expected two types: that of a ranked memref or tensor and that of a vector, the source's first")
	}
	completeTransfer(s, types[0], types[1])
}

// completeTransfer adds the types and attributes that the custom form leaves out.
func completeTransfer(s *syntax.State, base, vector ir.Type) {
	s.Types("base", base)
	if s.Def == TransferRead {
		s.Types("result", vector)
	} else {
		s.Types("value", vector)
		if ir.Is[*ir.TensorType](base) {
			s.Types("result", base)
		}
	}
	if s.Attr(PermutationMap) == nil {
		m := defaultMap(base, vector)
		if m == nil {
			s.Fail("needs a permutation_map to move %v, for which %v has too few dimensions", vector, base)
		}
		s.Set(PermutationMap, ir.NewMap(m))
	}
	m, ok := s.Attr(PermutationMap).(*ir.MapAttr)
	if !ok {
		s.Fail("attribute '%s' must be an affine map", PermutationMap)
	}
	if s.Attr(InBounds) == nil {
		s.Set(InBounds, boolList(make([]bool, len(m.Results))))
	}
	if len(s.Operands("mask")) > 0 {
		s.Types("mask", TransferMaskType(vector, m.Map))
	}
}

func (t TransferOp) Print(p *syntax.Printer) {
	types := []ir.Type{t.Memref().Type(), t.VectorType()}
	p.Str(" ")
	if t.Writes() {
		p.Print(t.Vector(), ", ")
		slices.Reverse(types)
	}
	p.Print(t.Memref(), "[", t.Indices(), "]")
	for _, operand := range t.Operands()[t.EndOfIndices():] {
		p.Print(", ", operand)
	}
	implied := make([]string, 0, 2)
	if t.Map().IsMinorIdentity() {
		implied = append(implied, PermutationMap)
	}
	if !slices.Contains(t.InBounds(), true) {
		implied = append(implied, InBounds)
	}
	p.AttrDict(t.Op, implied...)
	p.Print(" : ", types)
}
