package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// Assume promises that a condition holds, along with facts such as ["align"(%p, %n)].
var Assume = ops.Add(&ir.OpDef{
	Name:    "llvm.intr.assume",
	Summary: "Promises that a condition holds, and perhaps other facts, such as the alignment of a pointer.",
	Inputs:  []ir.Param{{Name: "condition", Type: ir.BoolOnly}, {Name: "bundles", Arity: ir.Variadic}},
	Attrs:   []ir.AttrParam{bundleSizes, optional("op_bundle_tags", ir.ListOf(ir.StringKind))},
	Format:  "$condition (custom<Bundles>($op_bundle_sizes, $op_bundle_tags, $bundles)^)? `:` type($condition) attr-dict",
	View:    ir.ViewAs[AssumeOp],
})

// AssumeOp is a view of an [Assume].
type AssumeOp struct{ *ir.Op }

// NewAssume inserts an [Assume] with one fact about some values.
func NewAssume(b *ir.Builder, condition *ir.Value, tag string, values ...*ir.Value) *ir.Op {
	return b.Create(Assume, ir.State{Groups: [][]*ir.Value{{condition}, values}, Attrs: []ir.NamedAttr{
		ir.Named("op_bundle_sizes", ir.NewDenseArray(ir.I32, int64(len(values)))),
		ir.Named("op_bundle_tags", ir.NewArray(ir.NewString(tag))),
	}})
}

func (a AssumeOp) Verify() error {
	sizes, total := a.OpBundleSizes(), int64(0)
	for _, size := range sizes {
		total += size
	}
	isTagged := len(sizes) == len(a.OpBundleTags())
	hasNegativeSize := len(sizes) > 0 && slices.Min(sizes) < 0
	if !isTagged || hasNegativeSize || total != int64(len(a.Bundles())) {
		return a.Errorf("needs a tag and a size for each of its bundles")
	}
	return nil
}

func (AssumeOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{Parse: parseBundles, Print: printBundles}
}

func parseBundles(p *syntax.Parser, s *syntax.State, _ []string) {
	var tags []ir.Attr
	var sizes []int64
	p.List("[", "]", func() {
		tags = append(tags, ir.NewString(p.StringLiteral()))
		p.Expect("(")
		values := p.Operands()
		s.Input("bundles", values...)
		if len(values) > 0 {
			p.Expect(":")
			s.Types("bundles", p.Types()...)
		}
		p.Expect(")")
		sizes = append(sizes, int64(len(values)))
	})
	s.Set("op_bundle_sizes", ir.NewDenseArray(ir.I32, sizes...))
	s.Set("op_bundle_tags", ir.NewArray(tags...))
}

func printBundles(p *syntax.Printer, op *ir.Op, _ []string) {
	p.Str("[")
	assume := AssumeOp{op}
	values := assume.Bundles()
	for i, size := range assume.OpBundleSizes() {
		p.Comma(i)
		p.Print(assume.OpBundleTags()[i], "(")
		if size > 0 {
			p.Print(values[:size], " : ", ir.TypesOf(values[:size]))
		}
		p.Str(")")
		values = values[size:]
	}
	p.Str("]")
}
