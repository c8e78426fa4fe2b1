package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/syntax"
)

// These are the attributes whose parts the translation to LLVM IR reads.

// ConstantRange is the value of llvm.range on a parameter or a result.
var ConstantRange = &ir.AttrDef{
	Name:    "llvm.constant_range",
	Summary: "The integers of a type from one up to, but not including, another.",
	Params: []ir.AttrParam{
		{Name: "type", Kind: ir.TypeSuch(ir.AnySignless)}, {Name: "lower", Kind: ir.I64Kind}, {Name: "upper", Kind: ir.I64Kind},
	},
	Format: "`<` $type `,` $lower `,` $upper `>`",
}

var anyInteger = ir.AttrSuch("an integer", func(a ir.Attr) bool { return ir.Is[*ir.IntAttr](a) })

// VScaleRange is the value of a function's vscale_range.
var VScaleRange = &ir.AttrDef{
	Name:    "llvm.vscale_range",
	Summary: "The least and the greatest factor by which a function's scalable vectors are longer than they are written.",
	Params:  []ir.AttrParam{{Name: "minRange", Kind: anyInteger}, {Name: "maxRange", Kind: anyInteger}},
	Format:  "`<` `minRange` `=` $minRange `,` `maxRange` `=` $maxRange `>`",
}

// TargetFeatures is the value of a function's target_features.
var TargetFeatures = &ir.AttrDef{
	Name:    "llvm.target_features",
	Summary: "The extensions of the instruction set that a function may use, or may not.",
	Params:  []ir.AttrParam{{Name: "features", Kind: ir.ListOf(ir.StringKind)}},
	Format:  "`<` $features `>`",
}

// The attributes that hold one keyword, which [Choice] reads.
var (
	FramePointer = choice("llvm.framePointerKind", "When a function keeps a pointer to its frame in a register.",
		"none", "non-leaf", "all", "reserved", "non-leaf-no-reserve")
	UnwindTable = choice("llvm.uwtableKind", "Where a function's stack can be unwound: nowhere, at its calls, or at any instruction.",
		"none", "sync", "async")
)

func choice(name, summary string, keywords ...string) *ir.AttrDef {
	enum := &ir.Enum{Cases: keywords, Storage: ir.I64}
	return &ir.AttrDef{Name: name, Summary: summary, Params: []ir.AttrParam{{Name: "kind", Kind: enum.Kind()}}, Format: "`<` $kind `>`"}
}

// Choice returns the keyword in a [FramePointer] or an [UnwindTable].
func Choice(a *ir.DialectAttr) string {
	return a.Def.Params[0].Kind.Enum.Keywords(a.Params[0].(*ir.IntAttr).Int64())
}

// An op's own syntax keeps its [Overflow] flags as an integer. This is how a dictionary spells them.
var (
	overflowDef = &ir.AttrDef{
		Name:    "llvm.overflow",
		Summary: "Promises that integer arithmetic does not wrap, as signed numbers (nsw) or as unsigned ones (nuw).",
		Parse:   syntax.AttrFunc(parseOverflow),
	}
	overflowAttrs = [...]ir.EnumAttr{
		{Enum: Overflow}, {Enum: Overflow, Value: NoSignedWrap}, {Enum: Overflow, Value: NoUnsignedWrap},
		{Enum: Overflow, Value: NoSignedWrap | NoUnsignedWrap},
	}
)

func parseOverflow(p *syntax.Parser) ir.Attr {
	p.Expect("<")
	flags := p.EnumValue(Overflow)
	p.Expect(">")
	return &overflowAttrs[flags]
}

// A MemoryEffectsAttr is #llvm.memory_effects<other = none, argMem = read>. No format states it, since
// its entries come in any order, and each version of LLVM tells more kinds of memory apart.
type MemoryEffectsAttr struct {
	ir.AttrBase
	Entries []MemoryEffect
}

// A MemoryEffect says how a function may use one kind of memory. Both are keywords, such as argMem and read.
type MemoryEffect struct{ Memory, Use string }

var (
	memoryEffectsDef = &ir.AttrDef{
		Name:    "llvm.memory_effects",
		Summary: "Whether a function reads or writes each kind of memory, such as that which its arguments point to.",
		Parse:   syntax.AttrFunc(parseMemoryEffects),
	}
	memoryKinds = &ir.Enum{Cases: []string{"other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"}}
	memoryUses  = &ir.Enum{Cases: []string{"none", "read", "write", "readwrite"}}

	memoryEffects intern.Table[MemoryEffectsAttr]
)

func parseMemoryEffects(p *syntax.Parser) ir.Attr {
	var entries []MemoryEffect
	p.List("<", ">", func() {
		pos := p.Pos()
		memory := memoryKinds.Keywords(p.EnumValue(memoryKinds))
		if slices.ContainsFunc(entries, func(e MemoryEffect) bool { return e.Memory == memory }) {
			p.FailAt(pos, "'%s' is given twice", memory)
		}
		p.Expect("=")
		entries = append(entries, MemoryEffect{memory, memoryUses.Keywords(p.EnumValue(memoryUses))})
	})
	return newMemoryEffects(entries)
}

// NoMemoryEffects returns the attribute of a function that touches no memory of any kind.
func NoMemoryEffects() *MemoryEffectsAttr {
	var entries []MemoryEffect
	for _, memory := range memoryKinds.Cases {
		entries = append(entries, MemoryEffect{memory, "none"})
	}
	return newMemoryEffects(entries)
}

func newMemoryEffects(entries []MemoryEffect) *MemoryEffectsAttr {
	key := intern.NewKey()
	for _, entry := range entries {
		key = key.Text(entry.Memory).Text(entry.Use)
	}
	return memoryEffects.Get(key, func() *MemoryEffectsAttr { return &MemoryEffectsAttr{Entries: entries} })
}

func (a *MemoryEffectsAttr) String() string { return ir.Text(a) }

func (a *MemoryEffectsAttr) Write(w *ir.Writer) {
	w.Str("#llvm.memory_effects<")
	for i, entry := range a.Entries {
		w.Comma(i)
		w.Str(entry.Memory + " = " + entry.Use)
	}
	w.Str(">")
}
