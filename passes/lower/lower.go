// Package lower converts each dialect to the llvm dialect.
//
// A conversion changes types as well as ops: index becomes an integer, a
// memref becomes a descriptor struct, and a vector of several dimensions
// becomes nested arrays of rows. Where a converted op meets one that is not, an
// unrealized cast joins them until a later pass converts the other side.
package lower

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// settings are the options of all the conversions. Each pass has some of them.
type settings struct {
	indexType ir.Type

	barePointers     bool
	alignedAlloc     bool
	genericFunctions bool
	vectorAlignment  bool
	reassociate      bool
	narrowMasks      bool
	keepLog1p        bool
	complexRange     string

	called map[libraryFunction]bool // changed only through [rewrite.Rewriter.Outside]
}

func settingsOf(r *passes.Run, options []passes.Option) *settings {
	s := &settings{indexType: ir.I64, complexRange: "improved", called: map[libraryFunction]bool{}}
	for _, option := range options {
		switch name := option.Name; name {
		case "index-bitwidth":
			if width := r.Int(name); width > 0 && width <= ir.MaxIntWidth {
				s.indexType = ir.Int(int(width))
			}
		case "use-bare-ptr-memref-call-conv":
			s.barePointers = r.Bool(name)
		case "use-aligned-alloc":
			s.alignedAlloc = r.Bool(name)
		case "use-generic-functions":
			s.genericFunctions = r.Bool(name)
		case "use-vector-alignment":
			s.vectorAlignment = r.Bool(name)
		case "reassociate-fp-reductions":
			s.reassociate = r.Bool(name)
		case "force-32bit-vector-indices":
			s.narrowMasks = r.Bool(name)
		case "approximate-log1p":
			s.keepLog1p = !r.Bool(name)
		case "complex-range":
			s.complexRange = r.Text(name)
		}
	}
	return s
}

// convert applies patterns until what they can convert is in the llvm dialect, or in one of the others given.
func convert(r *passes.Run, s *settings, patterns *rewrite.Set, legal ...*ir.Dialect) error {
	r.Context = s
	err := r.Convert(rewrite.Conversion{
		Target:   rewrite.Target{LegalDialects: append(legal, llvm.Dialect), LegalOps: []*ir.OpDef{builtin.Cast}},
		Patterns: patterns,
		Types:    &rewrite.TypeConverter{Convert: s.convertType},
	})
	dropArgumentCasts(r)
	if err != nil || !r.Op.Has(ir.SymbolTable) {
		return err
	}
	return s.checkLibraryNames(r.Op)
}

// A lowering is the rewriter of a running conversion, with its settings.
type lowering struct {
	*rewrite.Rewriter
	*settings
}

// A converter replaces an op, given its converted operands. Its result types are known to convert.
type converter func(l lowering, op *ir.Op, in []*ir.Value) bool

// pattern makes a pattern of a converter, and names it after its op.
func pattern(def *ir.OpDef, doc string, apply converter) *rewrite.Pattern {
	return &rewrite.Pattern{
		Name: kebab(def) + "-to-llvm", Doc: doc, Root: def,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			for _, result := range op.Results() {
				if rw.ConvertType(result.Type()) == nil {
					return rw.DeclineAt(result, "LLVM has no type for %v", result.Type())
				}
			}
			in, ok := rw.ConvertedAll(op.Operands())
			return ok && apply(lowering{rw, rw.Context.(*settings)}, op, in)
		},
	}
}

func kebab(def *ir.OpDef) string { return strings.NewReplacer(".", "-", "_", "-").Replace(def.Name) }

// resultType returns the converted type of an op's first result.
func (l lowering) resultType(op *ir.Op) ir.Type { return l.ConvertType(op.Type()) }

// index inserts a constant of the converted index type.
func (l lowering) index(n int64) *ir.Value {
	return llvm.NewConstant(&l.Builder, l.indexType, ir.NewIndex(n))
}

// number inserts n as a constant of a scalar or 1-D vector type.
func (l lowering) number(t ir.Type, n int64) *ir.Value { return llvm.NewNumber(&l.Builder, t, n) }

func (l lowering) extract(container *ir.Value, path ...int64) *ir.Value {
	return llvm.Extract(&l.Builder, container, path...)
}

func (l lowering) insert(container, value *ir.Value, path ...int64) *ir.Value {
	return llvm.Insert(&l.Builder, container, value, path...)
}

func (l lowering) compare(predicate string, lhs, rhs *ir.Value) *ir.Value {
	return llvm.NewCmp(&l.Builder, llvm.ICmp, predicate, lhs, rhs)
}

// make inserts an op with one result of type t and the given attributes.
func (l lowering) make(def *ir.OpDef, t ir.Type, operands []*ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	return l.Create(def, ir.State{Operands: operands, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}

// resize widens an integer with extend, or narrows it, to the width of t's elements.
func (l lowering) resize(v *ir.Value, t ir.Type, extend *ir.OpDef) *ir.Value {
	switch from, to := ir.Width(ir.ElemOf(v.Type())), ir.Width(ir.ElemOf(t)); {
	case from < to:
		return l.MakeAs(extend, t, v)
	case from > to:
		return l.MakeAs(llvm.Trunc, t, v)
	}
	return v
}
