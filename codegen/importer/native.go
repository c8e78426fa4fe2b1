package importer

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/armneon"
	"github.com/irscope/irscope/ir/dialect/x86vector"
)

// nativeRules has the ops that stand for one instruction of one target.
func nativeRules() map[*ir.OpDef]rule {
	table := map[*ir.OpDef]rule{
		x86vector.Rsqrt: (*function).estimateRoot, x86vector.Dot: (*function).dotOfHalves,
		x86vector.Compress: (*function).compress,
		x86vector.RoundScale: func(f *function) {
			places, known := f.arg(1).Int()
			if !known {
				fail(f.op, "needs a constant for its binary places")
			}
			f.maskedAVX512("vrndscalep", places&0xff, f.arg(0))
		},
		x86vector.Scale: func(f *function) { f.maskedAVX512("vscalefp", 0, f.arg(0), f.arg(1)) },
		armneon.SMull: func(f *function) {
			f.native("aarch64", "smull.v"+mach.Letter(f.arg(0).Type), 0, f.args()...)
		},
	}
	for _, def := range [...]*ir.OpDef{armneon.SDot, armneon.SMMLA, armneon.UMMLA, armneon.USMMLA} {
		key := def.Name[strings.LastIndexByte(def.Name, '.')+1:]
		table[def] = func(f *function) { f.native("aarch64", key, 0, f.args()...) }
	}
	return table
}

func (f *function) has(key string) bool { return f.Instructions.Lookup(key) != nil }

// native yields the result of the instruction with a key, which belongs to the named targets.
func (f *function) native(targets, key string, imm int64, args ...*mir.Value) {
	if !f.has(key) {
		fail(f.op, "needs the target %s", targets)
	}
	template := &mir.Value{Op: mir.Native, Sym: &mir.Symbol{Name: key}, Imm: imm, Origin: f.op}
	f.yield(f.Like(template, f.resultType(), args...))
}

// estimateRoot takes the AVX-512 form where there is one, since only that reaches all registers.
func (f *function) estimateRoot() {
	key := "vrsqrtps"
	if f.has("vrsqrt14ps") {
		key = "vrsqrt14ps"
	}
	f.native("x86-64-v3 or x86-64-v4", key, 0, f.arg(0))
}

// dotOfHalves adds in the same order where the instruction is missing, as it is in AVX-512.
func (f *function) dotOfHalves() {
	const allLanes = 0xff
	if f.has("vdpps") {
		f.native("", "vdpps", allLanes, f.args()...)
		return
	}
	sums := f.Op(mir.FMul, f.args()...)
	for _, distance := range [...]int{1, 2} {
		sums = f.Op(mir.FAdd, sums, f.Shuffle(sums, sums, sums.Type.Lanes(), func(i int) int { return i ^ distance }))
	}
	f.yield(sums)
}

// floatLetter returns the end of a mnemonic for the lanes of the result, taken as floats.
func (f *function) floatLetter() string {
	return map[int]string{32: "s", 64: "d"}[f.resultType().Bits()]
}

func (f *function) compress() {
	t := f.resultType()
	rest := f.Const(t, 0)
	if constant, ok := f.op.Attr("constant_src").(*ir.DenseAttr); ok {
		rest = f.ConstVector(t, func(i int) int64 { return constant.Bits(i).Int64() })
	} else if f.op.NumOperands() > 2 {
		rest = f.arg(2)
	}
	f.native("x86-64-v4", "vcompressp"+f.floatLetter(), 0, rest, f.arg(1), f.arg(0))
}

// maskedAVX512 imports an op whose last operands are the lanes to keep, a mask in an integer and a rounding mode.
func (f *function) maskedAVX512(name string, imm int64, sources ...*mir.Value) {
	const currentMode = 4
	if !f.has("vscalefps") {
		fail(f.op, "needs the target x86-64-v4")
	}
	if !f.arg(4).Is(currentMode) {
		fail(f.op, "needs the constant %d for its rounding: the back end rounds only in the current mode", currentMode)
	}
	mask := f.Bitcast(f.resultType().WithElem(mir.I1), f.arg(3))
	f.native("", name+f.floatLetter(), imm, slices.Concat([]*mir.Value{f.arg(2)}, sources, []*mir.Value{mask})...)
}
