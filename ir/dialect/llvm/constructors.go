package llvm

import "github.com/irscope/irscope/ir"

// These constructors are for the ops whose attributes a lowering must choose. Cases of enums are given by keyword.

// GlobalParts describe a global. Without a Value, it is set by its region or defined elsewhere.
type GlobalParts struct {
	Name             string
	Type             ir.Type
	Linkage          string
	Constant         bool
	Value            ir.Attr
	Space, Alignment int64
}

// NewGlobal inserts a global.
func NewGlobal(b *ir.Builder, parts GlobalParts) *ir.Op {
	return b.Create(Global, ir.State{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymName, ir.NewString(parts.Name)),
		ir.Named("global_type", ir.NewType(parts.Type)),
		ir.Named("linkage", Case(Linkage, parts.Linkage)),
		ir.Named("constant", ir.UnitIf(parts.Constant)),
		ir.Named("addr_space", ir.NewInt(ir.I32, parts.Space)),
		ir.Named("value", parts.Value),
		Aligned(parts.Alignment),
	}})
}

// AccessAttrs returns the attributes of a load or store. An alignment of 0 states none.
func AccessAttrs(alignment int64, nontemporal bool) []ir.NamedAttr {
	return []ir.NamedAttr{Aligned(alignment), ir.Named("nontemporal", ir.UnitIf(nontemporal))}
}

// NewPrefetch inserts a prefetch of an address.
func NewPrefetch(b *ir.Builder, address *ir.Value, isWrite bool, locality int64, isData bool) *ir.Op {
	bit := func(set bool) ir.Attr {
		if set {
			return ir.NewInt(ir.I32, 1)
		}
		return ir.NewInt(ir.I32, 0)
	}
	attrs := []ir.NamedAttr{ir.Named("rw", bit(isWrite)), ir.Named("hint", ir.NewInt(ir.I32, locality)), ir.Named("cache", bit(isData))}
	return b.Create(Prefetch, ir.State{Operands: []*ir.Value{address}, Attrs: attrs})
}

// NewAtomicRMW inserts the op that combines a value into memory, and returns what was there.
func NewAtomicRMW(b *ir.Builder, kind, ordering string, address, value *ir.Value) *ir.Value {
	return b.Create(AtomicRMW, ir.State{
		Operands: []*ir.Value{address, value},
		Types:    []ir.Type{value.Type()},
		Attrs:    []ir.NamedAttr{ir.Named("bin_op", Case(AtomicKind, kind)), ir.Named("ordering", Case(Ordering, ordering))},
	}).Result(0)
}

// NewCmpXchg inserts a compare-and-exchange with two orderings. It returns a struct of what was there, and of whether
// that was as expected.
func NewCmpXchg(b *ir.Builder, onSuccess, onFailure string, address, expected, value *ir.Value) *ir.Value {
	return b.Create(CmpXchg, ir.State{
		Operands: []*ir.Value{address, expected, value},
		Types:    []ir.Type{WithFlag(value.Type())},
		Attrs: []ir.NamedAttr{
			ir.Named("success_ordering", Case(Ordering, onSuccess)),
			ir.Named("failure_ordering", Case(Ordering, onFailure)),
		},
	}).Result(0)
}

// NewIsFPClass inserts the test whether a float is in one of a set of classes.
func NewIsFPClass(b *ir.Builder, x *ir.Value, classes int64) *ir.Value {
	return b.Create(IsFPClass, ir.State{
		Operands: []*ir.Value{x},
		Types:    []ir.Type{ir.WithElem(x.Type(), ir.I1)},
		Attrs:    []ir.NamedAttr{ir.Named("bit", ir.NewInt(ir.I32, classes))},
	}).Result(0)
}

// NewConstrainedFPTrunc inserts the narrowing of a float to type t, in a rounding mode.
func NewConstrainedFPTrunc(b *ir.Builder, t ir.Type, x *ir.Value, mode string) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named("roundingmode", Case(Rounding, mode))}
	return b.Create(ConstrainedFPTrunc, ir.State{Operands: []*ir.Value{x}, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}

// NewVectorRun inserts a [VectorExtract] or [VectorInsert] of the lanes from a position on.
func NewVectorRun(b *ir.Builder, def *ir.OpDef, t ir.Type, position int64, operands ...*ir.Value) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named("pos", ir.NewInt(ir.I64, position))}
	return b.Create(def, ir.State{Operands: operands, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}
