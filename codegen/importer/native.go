package importer

import (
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
		x86vector.Compress:   (*function).compress,
		x86vector.RoundScale: (*function).roundScale, x86vector.Scale: (*function).scale,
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
	if f.resultType().Bits() == 32 {
		return "s"
	}
	return "d"
}

func (f *function) compress() {
	op, t := x86vector.CompressOp{Op: f.op}, f.resultType()
	rest := f.Const(t, 0)
	if constant, ok := op.ConstantSrc().(*ir.DenseAttr); ok {
		rest = f.ConstVector(t, func(i int) int64 { return constant.Bits(i).Int64() })
	} else if op.Src() != nil {
		rest = f.of(op.Src())
	}
	f.native("x86-64-v4", "vcompressp"+f.floatLetter(), 0, rest, f.of(op.A()), f.of(op.K()))
}

func (f *function) roundScale() {
	op := x86vector.RoundScaleOp{Op: f.op}
	places, known := f.of(op.K()).Int()
	if !known {
		fail(f.op, "needs a constant for its binary places")
	}
	mask := f.avx512Mask(op.Imm(), op.Rounding())
	f.native("", "vrndscalep"+f.floatLetter(), places&0xff, f.of(op.A()), f.of(op.Src()), mask)
}

func (f *function) scale() {
	op := x86vector.ScaleOp{Op: f.op}
	mask := f.avx512Mask(op.K(), op.Rounding())
	f.native("", "vscalefp"+f.floatLetter(), 0, f.of(op.B()), f.of(op.Src()), f.of(op.A()), mask)
}

// avx512Mask returns the bits of an integer as a mask, for an op that needs AVX-512 and states how it rounds.
func (f *function) avx512Mask(bits, rounding *ir.Value) *mir.Value {
	const currentMode = 4
	if !f.has("vscalefps") {
		fail(f.op, "needs the target x86-64-v4")
	}
	if !f.of(rounding).Is(currentMode) {
		fail(f.op, "needs the constant %d for its rounding: the back end rounds only in the current mode", currentMode)
	}
	return f.Bitcast(f.resultType().WithElem(mir.I1), f.of(bits))
}
