package lower

import (
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A Rewriter is that of a running conversion, with helpers that insert ops of the llvm dialect.
type Rewriter struct {
	*rewrite.Rewriter
	job *job
}

// A Converter replaces an op, given its converted operands, or declines. Its result types are known to convert.
type Converter func(l Rewriter, op *ir.Op, in []*ir.Value) bool

// Pattern makes a pattern of a converter, and names it after its op: that of math.sqrt is math-sqrt-to-llvm.
func Pattern(def *ir.OpDef, doc string, convert Converter) *rewrite.Pattern {
	return &rewrite.Pattern{
		Name: PatternName(def, "llvm"), Doc: doc, Root: def,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			for _, result := range op.Results() {
				if rw.ConvertType(result.Type()) == nil {
					return rw.DeclineAt(result, "LLVM has no type for %v", result.Type())
				}
			}
			in, ok := rw.ConvertedAll(op.Operands())
			if !ok {
				return false
			}
			return convert(Rewriter{rw, rw.Context.(*job)}, op, in)
		},
	}
}

// PatternName returns the name of a pattern that takes an op to a target.
func PatternName(def *ir.OpDef, target string) string {
	return strings.NewReplacer(".", "-", "_", "-").Replace(def.Name) + "-to-" + target
}

// ReplaceBy returns the converter that makes one op, of the same operands and without attributes.
func ReplaceBy(def *ir.OpDef) Converter {
	return func(l Rewriter, op *ir.Op, in []*ir.Value) bool {
		return l.Replace(op, l.MakeAs(def, l.ResultType(op), in...))
	}
}

// Constant converts an op whose one attribute is its value.
func Constant(l Rewriter, op *ir.Op, _ []*ir.Value) bool {
	if ir.Is[*ir.MemRefType](op.Type()) {
		return l.Decline("a constant buffer must be a memref.global")
	}
	return l.Replace(op, llvm.NewConstant(&l.Builder, l.ResultType(op), op.Properties()[0]))
}

// HasOption reports whether the running pass has an option. --convert-to-llvm has none of those of the dialects' passes.
func (l Rewriter) HasOption(option passes.Option) bool { return l.job.options.Declares(option.Name) }

// Text returns the value of an option, which is its default if the running pass does not have it.
func (l Rewriter) Text(option passes.Option) string {
	if !l.HasOption(option) {
		return option.Default
	}
	return l.job.options.Text(option.Name)
}

// Bool is like [Rewriter.Text], for a boolean option.
func (l Rewriter) Bool(option passes.Option) bool {
	text := l.Text(option)
	if text == "" { // the usual case, for which ParseBool would allocate an error
		return false
	}
	on, _ := strconv.ParseBool(text)
	return on
}

// IndexType returns the integer type that stands for index.
func (l Rewriter) IndexType() ir.Type { return l.job.indexType }

// ResultType returns the converted type of an op's first result.
func (l Rewriter) ResultType(op *ir.Op) ir.Type { return l.ConvertType(op.Type()) }

// Index inserts a constant of the converted index type.
func (l Rewriter) Index(n int64) *ir.Value {
	return llvm.NewConstant(&l.Builder, l.IndexType(), ir.NewIndex(n))
}

// Number inserts n as a constant of a scalar or 1-D vector type.
func (l Rewriter) Number(t ir.Type, n int64) *ir.Value { return llvm.NewNumber(&l.Builder, t, n) }

// ExtractValue inserts the op that reads the member at a path in nested structs and arrays.
func (l Rewriter) ExtractValue(container *ir.Value, path ...int64) *ir.Value {
	return llvm.Extract(&l.Builder, container, path...)
}

// InsertValue inserts the op that gives container with another member at a path.
func (l Rewriter) InsertValue(container, member *ir.Value, path ...int64) *ir.Value {
	return llvm.Insert(&l.Builder, container, member, path...)
}

// Compare inserts a comparison of integers, given the keyword of its predicate.
func (l Rewriter) Compare(predicate string, lhs, rhs *ir.Value) *ir.Value {
	return llvm.NewCmp(&l.Builder, llvm.ICmp, predicate, lhs, rhs)
}

// MakeWith inserts an op with one result of type t and the given attributes.
func (l Rewriter) MakeWith(def *ir.OpDef, t ir.Type, operands []*ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	return l.Create(def, ir.State{Operands: operands, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}

// Resize widens an integer with the op extend, or narrows it, to the width of t's elements.
func (l Rewriter) Resize(v *ir.Value, t ir.Type, extend *ir.OpDef) *ir.Value {
	from, to := ir.Width(ir.ElemOf(v.Type())), ir.Width(ir.ElemOf(t))
	switch {
	case from < to:
		return l.MakeAs(extend, t, v)
	case from > to:
		return l.MakeAs(llvm.Trunc, t, v)
	}
	return v
}

// Reinterpret gives the bits of v the type t, with an llvm.bitcast unless that folds.
func (l Rewriter) Reinterpret(v *ir.Value, t ir.Type) *ir.Value {
	return l.Folded(l.MakeAs(llvm.Bitcast, t, v))
}
