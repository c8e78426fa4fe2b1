package llvm

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/syntax"
)

// A modifier is an attribute that refines an arithmetic op, with the formats of the ops that have it.
type modifier struct {
	attrs                    []ir.AttrParam
	binaryFormat, castFormat string
}

// newModifier returns one that the formats write before or after the operands.
func newModifier(attrs []ir.AttrParam, before, after string) modifier {
	return modifier{
		attrs:        attrs,
		binaryFormat: before + "$lhs `,` $rhs" + after + " attr-dict `:` type($lhs)",
		castFormat:   before + "$arg" + after + " attr-dict `:` type($arg) `to` type($res)",
	}
}

func keywordFlag(keyword, name string) modifier {
	return newModifier([]ir.AttrParam{ir.Flag(name)}, "(`"+keyword+"` $"+name+"^)?", "")
}

var (
	plain       = newModifier(nil, "", "")
	fast        = newModifier(fastMath, "", "")
	wrapping    = newModifier(overflow, "", "(`overflow` `<` $overflowFlags^ `>`)?")
	exact       = keywordFlag("exact", "isExact")
	disjoint    = keywordFlag("disjoint", "isDisjoint")
	nonNegative = keywordFlag("nneg", "nonNeg")

	twoInts, twoFloats = pair(intLike), pair(floatLike)
)

// The binary ops.
var (
	Add  = binary("llvm.add", "The sum of two integers.", twoInts, wrapping, ir.Pure|ir.Commutative)
	Sub  = binary("llvm.sub", "The difference of two integers.", twoInts, wrapping, ir.Pure)
	Mul  = binary("llvm.mul", "The product of two integers.", twoInts, wrapping, ir.Pure|ir.Commutative)
	SDiv = division("llvm.sdiv", "The signed quotient, rounded toward zero.", exact)
	UDiv = division("llvm.udiv", "The unsigned quotient.", exact)
	SRem = division("llvm.srem", "The signed remainder, with the sign of the dividend.", plain)
	URem = division("llvm.urem", "The unsigned remainder.", plain)
	And  = binary("llvm.and", "The bits that are set in both integers.", twoInts, plain, ir.Pure)
	Or   = binary("llvm.or", "The bits that are set in either integer.", twoInts, disjoint, ir.Pure)
	Xor  = binary("llvm.xor", "The bits that differ between two integers.", twoInts, plain, ir.Pure)
	Shl  = binary("llvm.shl", "Shifts left.", twoInts, wrapping, ir.Pure)
	LShr = binary("llvm.lshr", "Shifts right, filling with zeros.", twoInts, exact, ir.Pure)
	AShr = binary("llvm.ashr", "Shifts right, filling with the sign.", twoInts, exact, ir.Pure)
	FAdd = binary("llvm.fadd", "The sum of two floats.", twoFloats, fast, ir.Pure)
	FSub = binary("llvm.fsub", "The difference of two floats.", twoFloats, fast, ir.Pure)
	FMul = binary("llvm.fmul", "The product of two floats.", twoFloats, fast, ir.Pure)
	FDiv = binary("llvm.fdiv", "The quotient of two floats.", twoFloats, fast, ir.Pure)
	FRem = binary("llvm.frem", "The remainder of two floats, with the sign of the dividend.", twoFloats, fast, ir.Pure)
)

func pair(t ir.Constraint) []ir.Param {
	return []ir.Param{{Name: "lhs", Type: t}, {Name: "rhs", Type: ir.SameAs("lhs")}}
}

func binary(name, summary string, inputs []ir.Param, m modifier, traits ir.Traits) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: inputs, Results: likeLhs, Attrs: m.attrs, Traits: traits, Format: m.binaryFormat,
		View: ir.ViewAs[BinaryOp],
	})
}

// BinaryOp is a view of any of the binary ops but the divisions.
type BinaryOp struct{ *ir.Op }

func division(name, summary string, m modifier) *ir.OpDef {
	def := binary(name, summary, twoInts, m, ir.NoMemoryEffect)
	def.View = ir.ViewAs[DivisionOp]
	return def
}

// DivisionOp is a view of an integer division or remainder.
type DivisionOp struct{ *ir.Op }

// Speculatable holds when the divisor is known not to trap.
func (d DivisionOp) Speculatable() bool {
	return scalar.IsSafeDivisor(d.Rhs(), d.Is(SDiv) || d.Is(SRem))
}

// The unary ops.
var (
	FNeg   = unary("llvm.fneg", "Flips the sign of a float.", floatLike, fast)
	Freeze = unary("llvm.freeze", "Its operand, or some fixed value if that is poison or undefined.", anyValue, plain)
)

func unary(name, summary string, t ir.Constraint, m modifier) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: []ir.Param{{Name: "arg", Type: t}}, Results: result(ir.SameAs("arg")),
		Attrs: m.attrs, Traits: ir.Pure, Format: "$arg attr-dict `:` type($arg)",
	})
}

// The comparisons.
var (
	ICmp = comparison("llvm.icmp", "Compares two integers or pointers.", ir.OneOf(intLike, pointerLike),
		IntPredicate, plain)
	FCmp = comparison("llvm.fcmp", "Compares two floats.", floatLike, FloatPredicate, fast)
)

func comparison(name, summary string, t ir.Constraint, predicates *ir.Enum, m modifier) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: pair(t), Results: result(ir.BoolsLike("lhs")),
		Attrs:  append([]ir.AttrParam{{Name: "predicate", Kind: predicates.Kind()}}, m.attrs...),
		Traits: ir.Pure,
		Format: "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)",
		View:   ir.ViewAs[CmpOp],
	})
}

// CmpOp is a view of an [ICmp] or [FCmp].
type CmpOp struct{ *ir.Op }

// NewCmp inserts a comparison of either kind, given the keyword of its predicate.
func NewCmp(b *ir.Builder, def *ir.OpDef, predicate string, lhs, rhs *ir.Value) *ir.Value {
	attr := ir.Named("predicate", Case(def.Attrs[0].Kind.Enum, predicate))
	return b.Create(def, ir.State{Operands: []*ir.Value{lhs, rhs}, Attrs: []ir.NamedAttr{attr}}).Result(0)
}

// PredicateNumber returns the predicate as a [scalar.IntPredicate] or a [scalar.FloatPredicate] counts it.
func (c CmpOp) PredicateNumber() int64 { return c.IntAttr("predicate") }

// Predicate returns the keyword of the predicate, such as "slt".
func (c CmpOp) Predicate() string { return c.Def.Attrs[0].Kind.Enum.Keywords(c.PredicateNumber()) }

func (CmpOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{
		Parse: func(p *syntax.Parser, s *syntax.State, _ []string) {
			s.Set("predicate", p.AttrOfKind(&s.Def.Attrs[0].Kind))
		},
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Quoted(CmpOp{op}.Predicate()) },
	}
}

// Select chooses between two values.
var Select = ops.Add(&ir.OpDef{
	Name:    "llvm.select",
	Summary: "The second operand where the condition is true, and else the third.",
	Inputs: []ir.Param{
		{Name: "condition", Type: boolLike},
		{Name: "trueValue", Type: ir.SameAs("res")},
		{Name: "falseValue", Type: ir.SameAs("res")},
	},
	Results: anyResult,
	Attrs:   fastMath,
	Traits:  ir.Pure,
	Format:  "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)",
	View:    ir.ViewAs[SelectOp],
})

// SelectOp is a view of a [Select].
type SelectOp struct{ *ir.Op }

func (s SelectOp) Verify() error {
	condition := s.Condition().Type()
	if condition != ir.I1 && condition != ir.WithElem(s.Type(), ir.I1) {
		return s.Errorf("can't choose among %v with a condition of type %v", s.Type(), condition)
	}
	return nil
}

// The casts.
var (
	Trunc         = cast("llvm.trunc", "Drops the high bits of an integer.", ints, ints, wrapping)
	ZExt          = cast("llvm.zext", "Widens an integer with zeros.", ints, ints, nonNegative)
	SExt          = cast("llvm.sext", "Widens an integer with its sign.", ints, ints, plain)
	FPTrunc       = cast("llvm.fptrunc", "Rounds a float to a narrower one.", floats, floats, plain)
	FPExt         = cast("llvm.fpext", "Widens a float.", floats, floats, plain)
	SIToFP        = cast("llvm.sitofp", "The float nearest to a signed integer.", ints, floats, plain)
	UIToFP        = cast("llvm.uitofp", "The float nearest to an unsigned integer.", ints, floats, nonNegative)
	FPToSI        = cast("llvm.fptosi", "Rounds a float toward zero, to a signed integer.", floats, ints, plain)
	FPToUI        = cast("llvm.fptoui", "Rounds a float toward zero, to an unsigned integer.", floats, ints, plain)
	PtrToInt      = cast("llvm.ptrtoint", "An address as an integer.", pointers, ints, plain)
	IntToPtr      = cast("llvm.inttoptr", "An integer as an address.", ints, pointers, plain)
	AddrSpaceCast = cast("llvm.addrspacecast", "A pointer in another address space.", pointers, pointers, plain)
	Bitcast       = cast("llvm.bitcast", "The same bits as another type.", primitives, primitives, plain)

	primitive = like(ir.OneOf(ir.AnySignless, anyFloat, anyPointer))
)

// A castSide is a kind of type, as the operand of a cast and as its result.
type castSide struct{ from, to []ir.Param }

func sideOf(t ir.Constraint) castSide { return castSide{[]ir.Param{{Name: "arg", Type: t}}, result(t)} }

var ints, floats, pointers, primitives = sideOf(intLike), sideOf(floatLike), sideOf(pointerLike), sideOf(primitive)

func cast(name, summary string, source, target castSide, m modifier) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: source.from, Results: target.to, Attrs: m.attrs, Traits: ir.Pure, Format: m.castFormat,
		View: ir.ViewAs[CastOp],
	})
}

// CastOp is a view of any of the casts.
type CastOp struct{ *ir.Op }

func (c CastOp) Verify() error {
	from, to := c.Arg().Type(), c.Type()
	fromBits, toBits := int64(ir.Width(ir.ElemOf(from))), int64(ir.Width(ir.ElemOf(to)))
	valid := ir.CompatibleShapes(from, to)
	switch c.Def {
	case Bitcast:
		keepsSize := fromBits > 0 && fromBits*leafCount(from) == toBits*leafCount(to) // a pointer's size is not known
		valid = from == to || keepsSize
	case Trunc, FPTrunc:
		valid = valid && toBits < fromBits
	case ZExt, SExt, FPExt:
		valid = valid && toBits > fromBits
	}
	if !valid {
		return c.Errorf("can't turn %v into %v", from, to)
	}
	return nil
}

// Fold removes a cast that changes nothing, or that undoes the one before it.
func (c CastOp) Fold(f *ir.Folding) bool {
	if c.Def != Bitcast && c.Def != AddrSpaceCast {
		return false
	}
	arg := c.Arg()
	switch {
	case arg.Type() == c.Type() && arg.Op() != c.Op:
		return f.ToValue(arg)
	case arg.IsResultOf(c.Def):
		return f.ToValue(CastOp{arg.Op()}.Arg()) // which declines a value of another type
	}
	return false
}
