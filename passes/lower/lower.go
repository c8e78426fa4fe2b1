// Package lower converts programs to the llvm dialect, with the patterns that each dialect's bundle brings.
//
// A conversion changes types as well as ops: index becomes an integer, a memref becomes a descriptor struct, and a
// vector of several dimensions becomes nested arrays of rows. Where a converted op meets one that is not, an
// unrealized cast joins them until a later pass converts the other side.
//
// A dialect joins --convert-to-llvm, and with it the automatic lowering, by one part of its bundle:
//
//	Parts: []passes.Part{lower.Part(toLLVM)}
//
//	var toLLVM = &lower.Conversion{
//		Dialect: Dialect,
//		Types: map[*ir.TypeDef]lower.TypeConverter{
//			Fraction: func(*ir.DialectType) ir.Type { return llvm.Struct(ir.I32, ir.I32) },
//		},
//		Patterns: rewrite.NewSet([]*rewrite.Pattern{
//			lower.Pattern(Numerator, "Read the first field.", func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
//				return l.Replace(op, l.ExtractValue(in[0], 0))
//			}),
//		}),
//	}
//
// A pattern may also make ops of any other dialect that has a conversion.
package lower

import (
	"cmp"
	"maps"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A Conversion takes one dialect to the llvm dialect.
type Conversion struct {
	Dialect *ir.Dialect
	// Patterns convert its ops. They are made by [Pattern], [Elementwise] and [Twins].
	Patterns *rewrite.Set
	// Types convert its types, in every pass of this package and wherever they occur: in the signatures of
	// functions, as the arguments of blocks, and as the elements of memrefs.
	Types map[*ir.TypeDef]TypeConverter
}

// A TypeConverter returns the type that stands for t, or nil if there is none. That may be a builtin type, such as
// index, which is converted in turn; but not an unranked memref, whose descriptor needs care that t would not get.
type TypeConverter func(t *ir.DialectType) ir.Type

// Part returns the part of a bundle that offers a conversion to --convert-to-llvm.
func Part(c *Conversion) passes.Part { return passes.Supply(func() *Conversion { return c }) }

// Pass returns a pass that converts this dialect alone. Its patterns read the options with [Rewriter.Bool].
func (c *Conversion) Pass(name string, on passes.Anchor, options ...passes.Option) *passes.Pass {
	return &passes.Pass{
		Name:     name,
		Summary:  "Converts the ops of " + c.Dialect.Name + " to the llvm dialect.",
		On:       on,
		Options:  options,
		Patterns: c.Patterns,
		Run:      func(r *passes.Run) error { return c.Apply(r) },
	}
}

// Apply converts this dialect within r.Op. The ops of other dialects that its patterns make must be among those kept.
func (c *Conversion) Apply(r *passes.Run, kept ...*ir.Dialect) error {
	return newJob(r).convert(r, c.Patterns, kept...)
}

// IndexWidth is the option that says which integer type stands for index.
var IndexWidth = passes.Option{
	Name: "index-bitwidth", Kind: passes.Int, Doc: "The number of bits in an index; 0 is what the module states, or 64.",
}

// A job is what the patterns of one running pass share.
type job struct {
	options   passes.Options
	indexType ir.Type
	types     typeConverters
	called    map[libraryFunction]bool // changed only through [rewrite.Rewriter.Outside]
	// reusesDescriptors is set once it is known to be safe: see stack.go.
	reusesDescriptors bool
}

func newJob(r *passes.Run) *job {
	j := &job{
		options:   r.Options,
		indexType: ir.I64,
		types:     passes.Derived(r.Manager.Registry, gatherTypes),
		called:    map[libraryFunction]bool{},
	}
	width := 0
	for op := r.Op; op != nil && width == 0; op = op.Parent() {
		width = llvm.StatedIndexWidth(op)
	}
	if r.Options.Declares(IndexWidth.Name) {
		width = cmp.Or(int(r.Int(IndexWidth.Name)), width)
	}
	if width > 0 && width <= ir.MaxIntWidth {
		j.indexType = ir.Int(width)
	}
	return j
}

type typeConverters map[*ir.TypeDef]TypeConverter

func gatherTypes(registry *passes.Registry) typeConverters {
	all := typeConverters{}
	for _, c := range passes.Supplied[*Conversion](registry) {
		maps.Copy(all, c.Types)
	}
	return all
}

// convert applies patterns until what they can convert is in the llvm dialect, or in one of those kept.
func (j *job) convert(r *passes.Run, patterns *rewrite.Set, kept ...*ir.Dialect) error {
	r.Context = j
	target := rewrite.Target{LegalDialects: append(kept, llvm.Dialect), LegalOps: []*ir.OpDef{builtin.Cast}}
	if reserved := r.Reserved(patterns); len(reserved) > 0 {
		target.Dynamic = func(op *ir.Op) rewrite.Legality {
			if reserved[op] {
				return rewrite.Legal
			}
			return rewrite.Undecided
		}
	}
	err := r.Convert(rewrite.Conversion{
		Target:   target,
		Patterns: patterns,
		Types:    &rewrite.TypeConverter{Convert: j.convertType},
	})
	dropArgumentCasts(r)
	if err != nil || !r.Op.Has(ir.SymbolTable) {
		return err
	}
	return j.checkLibraryNames(r.Op)
}

// dropArgumentCasts removes the casts that served a function's body between the conversion of its signature and its own.
func dropArgumentCasts(r *passes.Run) {
	for function := range r.Op.Region(0).Ops() {
		wasConverted := function.Is(llvm.Func) && function.Origin().Op != 0
		if !wasConverted || function.Body() == nil {
			continue
		}
		for op := range function.Body().Ops() {
			if op.Is(builtin.Cast) && op.Origin().Op == function.Origin().Op {
				r.EraseIfDead(op)
			}
		}
	}
}
