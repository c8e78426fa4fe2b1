package llvm

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/syntax"
)

// A modifier is an attribute that refines an arithmetic op, and where the format writes it.
type modifier struct {
	attrs         []ir.AttrParam
	before, after string // the operands
}

func keywordFlag(keyword, name string) modifier {
	return modifier{attrs: []ir.AttrParam{ir.Flag(name)}, before: "(`" + keyword + "` $" + name + "^)?"}
}

var (
	plain       = modifier{}
	fast        = modifier{attrs: fastMath}
	wrapping    = modifier{attrs: overflow, after: "(`overflow` `<` $overflowFlags^ `>`)?"}
	exact       = keywordFlag("exact", "isExact")
	disjoint    = keywordFlag("disjoint", "isDisjoint")
	nonNegative = keywordFlag("nneg", "nonNeg")
)

// The binary ops.
var (
	Add  = binary("llvm.add", "The sum of two integers.", intLike, wrapping, ir.Pure|ir.Commutative)
	Sub  = binary("llvm.sub", "The difference of two integers.", intLike, wrapping, ir.Pure)
	Mul  = binary("llvm.mul", "The product of two integers.", intLike, wrapping, ir.Pure|ir.Commutative)
	SDiv = division("llvm.sdiv", "The signed quotient, rounded toward zero.", exact)
	UDiv = division("llvm.udiv", "The unsigned quotient.", exact)
	SRem = division("llvm.srem", "The signed remainder, with the sign of the dividend.", plain)
	URem = division("llvm.urem", "The unsigned remainder.", plain)
	And  = binary("llvm.and", "The bits that are set in both integers.", intLike, plain, ir.Pure)
	Or   = binary("llvm.or", "The bits that are set in either integer.", intLike, disjoint, ir.Pure)
	Xor  = binary("llvm.xor", "The bits that differ between two integers.", intLike, plain, ir.Pure)
	Shl  = binary("llvm.shl", "Shifts left.", intLike, wrapping, ir.Pure)
	LShr = binary("llvm.lshr", "Shifts right, filling with zeros.", intLike, exact, ir.Pure)
	AShr = binary("llvm.ashr", "Shifts right, filling with the sign.", intLike, exact, ir.Pure)
	FAdd = binary("llvm.fadd", "The sum of two floats.", floatLike, fast, ir.Pure)
	FSub = binary("llvm.fsub", "The difference of two floats.", floatLike, fast, ir.Pure)
	FMul = binary("llvm.fmul", "The product of two floats.", floatLike, fast, ir.Pure)
	FDiv = binary("llvm.fdiv", "The quotient of two floats.", floatLike, fast, ir.Pure)
	FRem = binary("llvm.frem", "The remainder of two floats, with the sign of the dividend.", floatLike, fast, ir.Pure)
)

func pair(t ir.Constraint) []ir.Param {
	return []ir.Param{{Name: "lhs", Type: t}, {Name: "rhs", Type: ir.SameAs("lhs")}}
}

func binary(name, summary string, t ir.Constraint, m modifier, traits ir.Traits) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: pair(t), Results: result(ir.SameAs("lhs")), Attrs: m.attrs, Traits: traits,
		Format: m.before + "$lhs `,` $rhs" + m.after + " attr-dict `:` type($lhs)",
	})
}

func division(name, summary string, m modifier) *ir.OpDef {
	def := binary(name, summary, intLike, m, ir.NoMemoryEffect)
	def.View = ir.ViewAs[DivisionOp]
	return def
}

// DivisionOp is a view of an integer division or remainder.
type DivisionOp struct{ *ir.Op }

// Speculatable holds when the divisor is known not to trap.
func (d DivisionOp) Speculatable() bool {
	return scalar.IsSafeDivisor(d.Operand(1), d.Is(SDiv) || d.Is(SRem))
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

// Predicate returns the keyword of the predicate, such as "slt".
func (c CmpOp) Predicate() string { return c.Def.Attrs[0].Kind.Enum.Keywords(c.IntAttr("predicate")) }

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
	Results: result(anyValue),
	Attrs:   fastMath,
	Traits:  ir.Pure,
	Format:  "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)",
	View:    ir.ViewAs[SelectOp],
})

// SelectOp is a view of a [Select].
type SelectOp struct{ *ir.Op }

func (s SelectOp) Verify() error {
	if condition := s.Operand(0).Type(); condition != ir.I1 && condition != ir.WithElem(s.Type(), ir.I1) {
		return s.Errorf("can't choose among %v with a condition of type %v", s.Type(), condition)
	}
	return nil
}

// The casts.
var (
	Trunc         = cast("llvm.trunc", "Drops the high bits of an integer.", intLike, intLike, wrapping)
	ZExt          = cast("llvm.zext", "Widens an integer with zeros.", intLike, intLike, nonNegative)
	SExt          = cast("llvm.sext", "Widens an integer with its sign.", intLike, intLike, plain)
	FPTrunc       = cast("llvm.fptrunc", "Rounds a float to a narrower one.", floatLike, floatLike, plain)
	FPExt         = cast("llvm.fpext", "Widens a float.", floatLike, floatLike, plain)
	SIToFP        = cast("llvm.sitofp", "The float nearest to a signed integer.", intLike, floatLike, plain)
	UIToFP        = cast("llvm.uitofp", "The float nearest to an unsigned integer.", intLike, floatLike, nonNegative)
	FPToSI        = cast("llvm.fptosi", "Rounds a float toward zero, to a signed integer.", floatLike, intLike, plain)
	FPToUI        = cast("llvm.fptoui", "Rounds a float toward zero, to an unsigned integer.", floatLike, intLike, plain)
	PtrToInt      = cast("llvm.ptrtoint", "An address as an integer.", pointerLike, intLike, plain)
	IntToPtr      = cast("llvm.inttoptr", "An integer as an address.", intLike, pointerLike, plain)
	AddrSpaceCast = cast("llvm.addrspacecast", "A pointer in another address space.", pointerLike, pointerLike, plain)
	Bitcast       = cast("llvm.bitcast", "The same bits as another type.", primitive, primitive, plain)

	primitive = like(ir.OneOf(ir.AnySignless, anyFloat, anyPointer))
)

func cast(name, summary string, from, to ir.Constraint, m modifier) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: []ir.Param{{Name: "arg", Type: from}}, Results: result(to),
		Attrs: m.attrs, Traits: ir.Pure,
		Format: m.before + "$arg" + m.after + " attr-dict `:` type($arg) `to` type($res)",
		View:   ir.ViewAs[CastOp],
	})
}

// CastOp is a view of any of the casts.
type CastOp struct{ *ir.Op }

func (c CastOp) Verify() error {
	from, to := c.Operand(0).Type(), c.Type()
	fromBits, toBits := int64(ir.Width(ir.ElemOf(from))), int64(ir.Width(ir.ElemOf(to)))
	valid := ir.CompatibleShapes(from, to)
	switch c.Def {
	case Bitcast:
		valid = from == to || fromBits > 0 && fromBits*leafCount(from) == toBits*leafCount(to)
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
	arg := c.Operand(0)
	return (c.Def == Bitcast || c.Def == AddrSpaceCast) &&
		(f.ToValue(arg) || arg.IsResultOf(c.Def) && f.ToValue(arg.Op().Operand(0)))
}
