package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
)

// LLVM has only 1-D vectors, so a vector of more dimensions is nested arrays of rows. An elementwise op is converted
// by a formula for scalars and rows, which is applied to each row in turn:
//
//	%r = arith.negf %x : vector<2x4xf32>
//
//	%x0 = llvm.extractvalue %x[0]         %x1 = llvm.extractvalue %x[1]
//	%n0 = llvm.fneg %x0                   %n1 = llvm.fneg %x1
//	%r0 = llvm.insertvalue %n0, %poison[0]    %r = llvm.insertvalue %n1, %r0[1]

// A Formula computes a value of type t, a scalar or a 1-D vector, from the converted operands of op.
type Formula func(l Rewriter, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value

// Elementwise returns the pattern that converts an op by a formula.
func Elementwise(def *ir.OpDef, doc string, compute Formula) *rewrite.Pattern {
	return Pattern(def, doc, func(l Rewriter, op *ir.Op, in []*ir.Value) bool {
		if v := UnsupportedFloat(op); v != nil {
			return l.DeclineAt(v, "LLVM can't compute with %v", ir.ElemOf(v.Type()))
		}
		return l.Replace(op, l.ByRows(op, in, compute))
	})
}

// Twins returns a pattern for each op of a dialect that is among [llvm.Twins], but for the exceptions.
func Twins(dialect *ir.Dialect, except ...*ir.OpDef) (patterns []*rewrite.Pattern) {
	for _, twin := range llvm.Twins() {
		isFirstPair := llvm.TwinOf(twin.Op) == twin.LLVM
		if twin.Op.DialectName() == dialect.Name && isFirstPair && !slices.Contains(except, twin.Op) {
			patterns = append(patterns, Elementwise(twin.Op, "Use "+twin.LLVM.Name+".", Counterpart(twin.LLVM)))
		}
	}
	return patterns
}

// Counterpart returns the formula that is one op of the llvm dialect, with the same attributes.
func Counterpart(def *ir.OpDef) Formula {
	return func(l Rewriter, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		made := l.Detached(def, ir.State{Operands: in, Types: []ir.Type{t}})
		for i := range def.Attrs {
			switch name := def.Attrs[i].Name; name {
			case llvm.FastMathFlags:
				made.Properties()[i] = FastMathOf(op)
			case llvm.OverflowFlags:
				if flags := op.IntAttr(name); flags != 0 {
					made.Properties()[i] = llvm.Overflow.Attr(flags)
				}
			case predicateAttr, exactAttr:
				made.Properties()[i] = op.Attr(name)
			}
		}
		made.SetDiscardable(op.Discardable())
		return l.Insert(made).Result(0)
	}
}

// The attributes that an op of any dialect hands on to its counterpart.
const (
	fastMathAttr  = "fastmath"
	predicateAttr = "predicate"
	exactAttr     = "isExact"
)

// FastMathOf returns the fastmath flags of op as an attribute of the llvm dialect.
func FastMathOf(op *ir.Op) ir.Attr { return FastMath(op.IntAttr(fastMathAttr)) }

// FastMath returns fastmath flags of arith as LLVM numbers them: with reassoc last, not first.
func FastMath(flags int64) ir.Attr {
	if flags == 0 {
		return llvm.FAdd.Attrs[0].Default
	}
	others, reassociates := flags>>1, flags&1 != 0
	if reassociates {
		return llvm.FastMath.Attr(others | llvm.Reassoc)
	}
	return llvm.FastMath.Attr(others)
}

// UnsupportedFloat returns a result or operand whose float type becomes mere bits, or nil.
func UnsupportedFloat(op *ir.Op) *ir.Value {
	for _, values := range [...][]*ir.Value{op.Results(), op.Operands()} {
		for _, v := range values {
			if float, ok := ir.ElemOf(v.Type()).(*ir.FloatType); ok && !llvm.IsType(float) {
				return v
			}
		}
	}
	return nil
}

// ByRows inserts op's first result: the formula on its operands, or on each of their rows.
func (l Rewriter) ByRows(op *ir.Op, in []*ir.Value, compute Formula) *ir.Value {
	return l.RowsAs(l.ResultType(op), op, in, compute)
}

// RowsAs is like [Rewriter.ByRows], for a result of the converted type t.
func (l Rewriter) RowsAs(t ir.Type, op *ir.Op, in []*ir.Value, compute Formula) *ir.Value {
	hasRows := ir.Is[*llvm.ArrayType](t) && ir.Is[*ir.VectorType](op.Type())
	if !hasRows {
		return compute(l, op, t, in)
	}
	result := l.MakeAs(llvm.Poison, t)
	eachRow(t, nil, func(position []int64, rowType ir.Type) {
		rows := slices.Clone(in)
		for i, v := range in {
			if ir.Is[*llvm.ArrayType](v.Type()) {
				rows[i] = l.ExtractValue(v, position...)
			}
		}
		result = l.InsertValue(result, compute(l, op, rowType, rows), position...)
	})
	return result
}

// eachRow visits the rows of nested arrays in order. It reuses the positions, which start with prefix.
func eachRow(t ir.Type, prefix []int64, visit func(position []int64, rowType ir.Type)) {
	array, ok := t.(*llvm.ArrayType)
	if !ok {
		visit(prefix, t)
		return
	}
	position := append(prefix, 0)
	for i := range array.Len {
		position[len(prefix)] = i
		eachRow(array.Elem, position, visit)
	}
}
