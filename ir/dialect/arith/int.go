package arith

import (
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// A flagSet is the flags that a family of ops has, and how they are written.
type flagSet struct {
	attrs  []ir.AttrParam
	format string
}

var (
	noFlags       = flagSet{}
	exactFlag     = flagSet{[]ir.AttrParam{ir.Flag("isExact")}, " (`exact` $isExact^)? "}
	fastMathFlags = flagSet{[]ir.AttrParam{FastMathAttr}, FastMathFormat}
	overflowFlags = flagSet{
		[]ir.AttrParam{{Name: OverflowAttr, Kind: Overflow.Kind(), Default: Overflow.Attr(0)}},
		" (`overflow` `` $overflowFlags^)? ",
	}
)

const (
	pure        = ir.Pure | ir.Elementwise
	commutative = pure | ir.Commutative
	lattice     = commutative | ir.Idempotent
	mayTrap     = ir.NoMemoryEffect | ir.Elementwise
)

var sameAsResult = []ir.Param{{Name: "lhs", Type: ir.SameAs("result")}, {Name: "rhs", Type: ir.SameAs("result")}}

func intBinary(name, summary string, semantics scalar.Semantics, traits ir.Traits, flags flagSet) *ir.OpDef {
	return scalar.Define(ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Traits: traits, Attrs: flags.attrs,
		Inputs:  sameAsResult,
		Results: []ir.Param{{Name: "result", Type: ir.IntLike}},
		Format:  "$lhs `,` $rhs" + flags.format + " attr-dict `:` type($result)",
		View:    ir.ViewAs[IntOp],
	}), semantics)
}

// The ops on two integers.
var (
	AddI       = intBinary("arith.addi", "Adds integers, wrapping on overflow.", scalar.Add, commutative, overflowFlags)
	SubI       = intBinary("arith.subi", "Subtracts integers, wrapping on overflow.", scalar.Sub, pure, overflowFlags)
	MulI       = intBinary("arith.muli", "Multiplies integers, wrapping on overflow.", scalar.Mul, commutative, overflowFlags)
	DivUI      = intBinary("arith.divui", "Divides unsigned integers.", scalar.UDiv, mayTrap, exactFlag)
	DivSI      = intBinary("arith.divsi", "Divides signed integers, rounding toward zero.", scalar.SDiv, mayTrap, exactFlag)
	CeilDivUI  = intBinary("arith.ceildivui", "Divides unsigned integers, rounding up.", scalar.UCeilDiv, mayTrap, noFlags)
	CeilDivSI  = intBinary("arith.ceildivsi", "Divides signed integers, rounding up.", scalar.SCeilDiv, mayTrap, noFlags)
	FloorDivSI = intBinary("arith.floordivsi", "Divides signed integers, rounding down.", scalar.SFloorDiv, mayTrap, noFlags)
	RemUI      = intBinary("arith.remui", "The remainder of an unsigned division.", scalar.URem, mayTrap, noFlags)
	RemSI      = intBinary("arith.remsi", "The signed remainder, with the dividend's sign.", scalar.SRem, mayTrap, noFlags)
	AndI       = intBinary("arith.andi", "Bitwise and.", scalar.And, lattice, noFlags)
	OrI        = intBinary("arith.ori", "Bitwise or.", scalar.Or, lattice, noFlags)
	XOrI       = intBinary("arith.xori", "Bitwise exclusive or.", scalar.Xor, commutative, noFlags)
	ShLI       = intBinary("arith.shli", "Shifts left; poison if by the width or more.", scalar.Shl, pure, overflowFlags)
	ShRUI      = intBinary("arith.shrui", "Shifts right, filling with zeros.", scalar.LShr, pure, exactFlag)
	ShRSI      = intBinary("arith.shrsi", "Shifts right, filling with the sign.", scalar.AShr, pure, exactFlag)
	MaxSI      = intBinary("arith.maxsi", "The greater of two signed integers.", scalar.SMax, lattice, noFlags)
	MaxUI      = intBinary("arith.maxui", "The greater of two unsigned integers.", scalar.UMax, lattice, noFlags)
	MinSI      = intBinary("arith.minsi", "The lesser of two signed integers.", scalar.SMin, lattice, noFlags)
	MinUI      = intBinary("arith.minui", "The lesser of two unsigned integers.", scalar.UMin, lattice, noFlags)
)

// IntOp is a view of an op on two integers.
type IntOp struct{ *ir.Op }

// ResultName names a multiple of vector.vscale as such.
func (op IntOp) ResultName(int) string {
	if !op.Is(MulI) {
		return ""
	}
	for i, operand := range op.Operands() {
		n, isConstant := ir.ConstantInt(operand)
		if other := op.Operand(1 - i).Op(); isConstant && other != nil && other.Name() == "vector.vscale" {
			return "c" + strconv.FormatInt(n, 10) + "_vscale"
		}
	}
	return ""
}

// Speculatable holds for a division whose divisor is known not to trap.
func (op IntOp) Speculatable() bool {
	isUnsigned := op.Is(DivUI) || op.Is(CeilDivUI) || op.Is(RemUI)
	return scalar.IsSafeDivisor(op.Rhs(), !isUnsigned)
}

func extended(name, summary string, semantics scalar.Semantics, first, second ir.Param, types string) *ir.OpDef {
	first.Type = ir.IntLike
	return scalar.Define(ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Traits: commutative,
		Inputs:  []ir.Param{{Name: "lhs", Type: ir.SameAs(first.Name)}, {Name: "rhs", Type: ir.SameAs(first.Name)}},
		Results: []ir.Param{first, second},
		Format:  "$lhs `,` $rhs attr-dict `:` " + types,
		View:    ir.ViewAs[ExtendedOp],
	}), semantics)
}

// The ops whose second result holds what does not fit in the first.
var (
	AddUIExtended = extended("arith.addui_extended", "An unsigned sum and its carry.", scalar.UAddExtended,
		ir.Param{Name: "sum"}, ir.Param{Name: "overflow", Type: ir.BoolsLike("sum")}, "type($sum) `,` type($overflow)")
	MulSIExtended = extended("arith.mulsi_extended", "Both halves of a signed product.", scalar.SMulExtended,
		ir.Param{Name: "low"}, ir.Param{Name: "high", Type: ir.SameAs("low")}, "type($low)")
	MulUIExtended = extended("arith.mului_extended", "Both halves of an unsigned product.", scalar.UMulExtended,
		ir.Param{Name: "low"}, ir.Param{Name: "high", Type: ir.SameAs("low")}, "type($low)")
)

// ExtendedOp is a view of an op with a result in two parts.
type ExtendedOp struct{ *ir.Op }

func (e ExtendedOp) ResultName(i int) string { return e.Def.Results[i].Name }

func (e ExtendedOp) Fold(f *ir.Folding) bool {
	lhs := ir.Mixed{Value: e.Lhs()}
	byZero := scalar.IsInt(f.Constants[1], num.Int.IsZero)
	byOne := scalar.IsInt(f.Constants[1], num.Int.IsOne)
	zero := func() ir.Mixed { return ir.Mixed{Attr: ir.Number(e.Result(1).Type(), 0)} }
	switch {
	case e.Is(AddUIExtended) && byZero, e.Is(MulUIExtended) && byOne:
		return f.To(lhs, zero())
	case byZero:
		return f.To(zero(), zero())
	}
	first := scalar.Fold(e.Op, 0, f.Constants)
	if first == nil {
		return false
	}
	return f.To(ir.Mixed{Attr: first}, ir.Mixed{Attr: scalar.Fold(e.Op, 1, f.Constants)})
}

// NewWithFlags inserts a binary op that has overflow flags, which package scalar names.
func NewWithFlags(b *ir.Builder, def *ir.OpDef, flags int64, lhs, rhs *ir.Value) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named(OverflowAttr, Overflow.Attr(flags))}
	return b.Create(def, ir.State{Operands: []*ir.Value{lhs, rhs}, Attrs: attrs}).Result(0)
}
