package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
)

// A formula computes a value of type t, a scalar or a 1-D vector, from the converted operands of op.
type formula func(l lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value

// elementwise converts an op by a formula. LLVM has only 1-D vectors, so on
// those of more dimensions the formula is applied to each row.
func elementwise(def *ir.OpDef, doc string, compute formula) *rewrite.Pattern {
	return pattern(def, doc, func(l lowering, op *ir.Op, in []*ir.Value) bool {
		if v := unsupportedFloat(op); v != nil {
			return l.DeclineAt(v, "LLVM can't compute with %v", ir.ElemOf(v.Type()))
		}
		return l.Replace(op, l.byRows(op, in, compute))
	})
}

func (l lowering) byRows(op *ir.Op, in []*ir.Value, compute formula) *ir.Value {
	return l.rowsAs(l.resultType(op), op, in, compute)
}

// rowsAs is like byRows, for a result of type t.
func (l lowering) rowsAs(t ir.Type, op *ir.Op, in []*ir.Value, compute formula) *ir.Value {
	if !ir.Is[*llvm.ArrayType](t) || !ir.Is[*ir.VectorType](op.Type()) {
		return compute(l, op, t, in)
	}
	shape, result := ir.ShapeOf(op.Type()).Shape, l.MakeAs(llvm.Poison, t)
	for position := range vector.Positions(shape[:len(shape)-1]) {
		rows := slices.Clone(in)
		for i, v := range in {
			if ir.Is[*llvm.ArrayType](v.Type()) {
				rows[i] = l.extract(v, position...)
			}
		}
		result = l.insert(result, compute(l, op, llvm.Member(t, position...), rows), position...)
	}
	return result
}

// pairByRows replaces an op of two results by a formula for both, which is applied once to each row.
func (l lowering) pairByRows(op *ir.Op, in []*ir.Value, compute func(in []*ir.Value) (first, second *ir.Value)) bool {
	var seconds []*ir.Value
	first := l.byRows(op, in, func(_ lowering, _ *ir.Op, _ ir.Type, rows []*ir.Value) *ir.Value {
		first, second := compute(rows)
		seconds = append(seconds, second)
		return first
	})
	second := l.rowsAs(l.ConvertType(op.Result(1).Type()), op, nil, func(lowering, *ir.Op, ir.Type, []*ir.Value) *ir.Value {
		row := seconds[0]
		seconds = seconds[1:]
		return row
	})
	return l.Replace(op, first, second)
}

// unsupportedFloat returns a result or operand whose float type becomes mere bits, or nil.
func unsupportedFloat(op *ir.Op) *ir.Value {
	for _, values := range [...][]*ir.Value{op.Results(), op.Operands()} {
		for _, v := range values {
			if float, ok := ir.ElemOf(v.Type()).(*ir.FloatType); ok && !llvm.IsType(float) {
				return v
			}
		}
	}
	return nil
}

// counterpart returns the formula that is one op of the llvm dialect, with the same attributes.
func counterpart(def *ir.OpDef) formula {
	return func(l lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		made := l.Detached(def, ir.State{Operands: in, Types: []ir.Type{t}})
		for i := range def.Attrs {
			switch name := def.Attrs[i].Name; name {
			case llvm.FastMathFlags:
				made.Properties()[i] = fastMathOf(op)
			case llvm.OverflowFlags:
				if flags := op.IntAttr(name); flags != 0 {
					made.Properties()[i] = llvm.Overflow.Attr(flags)
				}
			case "predicate", "isExact":
				made.Properties()[i] = op.Attr(name)
			}
		}
		made.SetDiscardable(op.Discardable())
		return l.Insert(made).Result(0)
	}
}

// twinPatterns returns a pattern for each op of a dialect that is among [llvm.Twins], but for the exceptions.
func twinPatterns(dialect *ir.Dialect, except ...*ir.OpDef) (patterns []*rewrite.Pattern) {
	done := slices.Clone(except)
	for _, twin := range llvm.Twins() {
		if twin.Op.DialectName() == dialect.Name && !slices.Contains(done, twin.Op) {
			patterns = append(patterns, elementwise(twin.Op, "Use "+twin.LLVM.Name+".", counterpart(twin.LLVM)))
			done = append(done, twin.Op)
		}
	}
	return patterns
}

func fastMathOf(op *ir.Op) ir.Attr { return llvmFastMath(op.IntAttr("fastmath")) }

// llvmFastMath returns fastmath flags of arith as LLVM numbers them: with reassoc last, not first.
func llvmFastMath(flags int64) ir.Attr {
	if flags == 0 {
		return llvm.FAdd.Attrs[0].Default
	}
	return llvm.FastMath.Attr(flags>>1 | flags&1*llvm.Reassoc)
}

// float inserts a float op that has the fastmath flags of op.
func (l lowering) float(op *ir.Op, def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return l.make(def, operands[0].Type(), operands, ir.Named(llvm.FastMathFlags, fastMathOf(op)))
}
