package llvm

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// The enums. Those with Storage are kept as plain integers.
var (
	FastMath = &ir.Enum{
		Name: "llvm.fastmath", Cases: []string{"nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"},
		Separator: ", ", None: "none", All: "fast",
	}
	Overflow = &ir.Enum{Name: "llvm.overflow", Cases: []string{"nsw", "nuw"}, Separator: ", ", None: "none", Storage: ir.I32}
	Linkage  = &ir.Enum{Name: "llvm.linkage", Cases: []string{
		"external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "appending", "internal",
		"private", "extern_weak", "common",
	}}
	CallingConvention = &ir.Enum{Name: "llvm.cconv", Cases: []string{
		"ccc", "fastcc", "coldcc", "tailcc", "swiftcc", "preserve_mostcc", "preserve_allcc", "x86_64_sysvcc", "win64cc",
		"x86_vectorcallcc", "aarch64_vectorcallcc", "ptx_kernelcc", "spir_funccc", "spir_kernelcc", "amdgpu_kernelcc",
	}}
	TailCall     = &ir.Enum{Name: "llvm.tailcallkind", Cases: []string{"none", "tail", "musttail", "notail"}}
	IntPredicate = &ir.Enum{Storage: ir.I64,
		Cases: []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}}

	FloatPredicate = &ir.Enum{Storage: ir.I64, Cases: []string{
		"_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno",
		"_true",
	}}
	Ordering = &ir.Enum{Storage: ir.I64, Cases: []string{
		"not_atomic", "unordered", "monotonic", "", "acquire", "release", "acq_rel", "seq_cst",
	}}
	AtomicKind = &ir.Enum{Storage: ir.I64, Cases: []string{
		"xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
		"uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum",
	}}
	Rounding = &ir.Enum{Storage: ir.I64, Cases: []string{
		"towardzero", "tonearest", "upward", "downward", "tonearestaway", "", "", "dynamic",
	}}

	ExceptionBehavior = &ir.Enum{Storage: ir.I64, Cases: []string{"ignore", "maytrap", "strict"}}
	visibility        = &ir.Enum{Storage: ir.I64, Cases: []string{"default", "hidden", "protected"}}
	unnamedAddress    = &ir.Enum{Storage: ir.I64, Cases: []string{"none", "local_unnamed_addr", "unnamed_addr"}}
)

// The names of attributes that many ops have.
const (
	FastMathFlags = "fastmathFlags"
	OverflowFlags = "overflowFlags"
	Alignment     = "alignment"
)

// The bits of [Overflow].
const (
	NoSignedWrap = 1 << iota
	NoUnsignedWrap
)

// The bits of [FastMath].
const (
	NoNaNs = 1 << iota
	NoInfinities
	NoSignedZeros
	AllowReciprocal
	Contract // a product and a sum may be rounded once
	ApproximateFunctions
	Reassoc // sums and products may be reordered
)

// The values of [Linkage].
const (
	ExternalLinkage = iota
	AvailableExternallyLinkage
	LinkOnceLinkage
	LinkOnceODRLinkage
	WeakLinkage
	WeakODRLinkage
	AppendingLinkage
	InternalLinkage
	PrivateLinkage
	ExternWeakLinkage
	CommonLinkage
)

// NotAtomic is the [Ordering] of an ordinary access.
const NotAtomic = 0

// Case returns the attribute for one of an enum's keywords.
func Case(enum *ir.Enum, keyword string) ir.Attr {
	value, _ := enum.Lookup(keyword)
	return enum.Attr(value)
}

// defaulted returns a property whose default is the enum's zero.
func defaulted(name string, enum *ir.Enum) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: enum.Kind(), Default: enum.Attr(0)}
}

var (
	fastMath = []ir.AttrParam{defaulted(FastMathFlags, FastMath)}
	overflow = []ir.AttrParam{defaulted(OverflowFlags, Overflow)}
)

// parseKeywords reads, for each of the named enum properties in turn, its keyword if that is next.
func parseKeywords(p *syntax.Parser, s *syntax.State, names ...string) {
	for _, name := range names {
		enum := s.Def.Attrs[s.Def.AttrIndex(name)].Kind.Enum
		if value, ok := enum.Lookup(p.PeekKeyword()); ok {
			p.Keyword()
			s.Set(name, enum.Attr(value))
		}
	}
}

// printKeywords writes what parseKeywords reads, leaving out defaults.
func printKeywords(p *syntax.Printer, op *ir.Op, names ...string) {
	for _, name := range names {
		if value := op.IntAttr(name); value != 0 {
			p.Print(" ", op.Def.Attrs[op.Def.AttrIndex(name)].Kind.Enum.Keywords(value))
		}
	}
}
