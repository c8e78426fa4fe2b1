package vector

import "github.com/irscope/irscope/ir"

// Punctuation is what a [Print] writes after its value.
type Punctuation int64

// The punctuation.
const (
	NoPunctuation Punctuation = iota
	Newline
	Comma
	Open
	Close
)

// Punctuations is the enum of [Punctuation].
var Punctuations = &ir.Enum{Name: "vector.punctuation",
	Cases: []string{"no_punctuation", "newline", "comma", "open", "close"}}

// Print writes to standard output.
var Print = ops.Add(&ir.OpDef{
	Name:    "vector.print",
	Summary: "Writes a scalar, a vector, a string or punctuation to standard output.",
	Inputs: []ir.Param{{Name: "source", Type: ir.OneOf(ir.AnyVector, ir.Such("a scalar", ir.IsScalar)),
		Arity: ir.Optional}},
	Attrs: []ir.AttrParam{
		{Name: "punctuation", Kind: Punctuations.Kind(), Default: Punctuations.Attr(int64(Newline))},
		{Name: "stringLiteral", Kind: ir.StringKind, Optional: true},
	},
	Format: "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
	View:   ir.ViewAs[PrintOp],
})

// PrintOp is a view of a [Print].
type PrintOp struct{ *ir.Op }

// NewPrint inserts an op that writes a value, unless that is nil, and then punctuation.
func NewPrint(b *ir.Builder, v *ir.Value, after Punctuation) *ir.Op {
	return b.Create(Print, ir.State{Operands: ir.Maybe(v),
		Attrs: []ir.NamedAttr{ir.Named("punctuation", Punctuations.Attr(int64(after)))}})
}

// Punctuation returns what follows the value.
func (p PrintOp) Punctuation() Punctuation { return Punctuation(p.IntAttr("punctuation")) }

// Effects counts output as a write, so that the op keeps its place.
func (PrintOp) Effects() []ir.Effect { return []ir.Effect{{Kind: ir.Write}} }

func (p PrintOp) Verify() error {
	if p.HasAttr("stringLiteral") && (p.NumOperands() > 0 || p.Punctuation() != Newline) {
		return p.Errorf("writes a string, so it can have neither a value nor punctuation")
	}
	return nil
}

// PrintsString reports whether the op has a string, which may be empty, in place of a value and punctuation.
func (p PrintOp) PrintsString() bool { return p.HasAttr("stringLiteral") }
