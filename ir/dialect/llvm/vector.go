package llvm

import "github.com/irscope/irscope/ir"

var (
	intVector     = anyVector.Of(ir.AnySignless)
	floatVector   = anyVector.Of(anyFloat)
	maskVector    = anyVector.Of(ir.BoolOnly)
	pointerVector = anyVector.Of(anyPointer)
)

// The reductions. ReduceFAdd and ReduceFMul take a starting value first, and
// combine lanes in order unless they have the reassoc flag.
var (
	ReduceAdd  = intReduction.define("llvm.intr.vector.reduce.add", "The sum of a vector's lanes.")
	ReduceMul  = intReduction.define("llvm.intr.vector.reduce.mul", "The product of a vector's lanes.")
	ReduceAnd  = intReduction.define("llvm.intr.vector.reduce.and", "The bitwise and of a vector's lanes.")
	ReduceOr   = intReduction.define("llvm.intr.vector.reduce.or", "The bitwise or of a vector's lanes.")
	ReduceXor  = intReduction.define("llvm.intr.vector.reduce.xor", "The bitwise xor of a vector's lanes.")
	ReduceSMax = intReduction.define("llvm.intr.vector.reduce.smax", "The signed maximum of a vector's lanes.")
	ReduceSMin = intReduction.define("llvm.intr.vector.reduce.smin", "The signed minimum of a vector's lanes.")
	ReduceUMax = intReduction.define("llvm.intr.vector.reduce.umax", "The unsigned maximum of a vector's lanes.")
	ReduceUMin = intReduction.define("llvm.intr.vector.reduce.umin", "The unsigned minimum of a vector's lanes.")

	ReduceFMax     = floatReduction.define("llvm.intr.vector.reduce.fmax", "The maximum, ignoring NaNs, of a vector's lanes.")
	ReduceFMin     = floatReduction.define("llvm.intr.vector.reduce.fmin", "The minimum, ignoring NaNs, of a vector's lanes.")
	ReduceFMaximum = floatReduction.define("llvm.intr.vector.reduce.fmaximum", "The maximum of a vector's lanes.")
	ReduceFMinimum = floatReduction.define("llvm.intr.vector.reduce.fminimum", "The minimum of a vector's lanes.")

	ReduceFAdd = orderedReduction.define("llvm.intr.vector.reduce.fadd", "The sum of a starting value and a vector's lanes.")
	ReduceFMul = orderedReduction.define("llvm.intr.vector.reduce.fmul", "The product of a starting value and a vector's lanes.")
)

// The predicated reductions take a starting value, a vector, a mask and the number of lanes that count.
var (
	VPReduceAdd = predicatedReduction.define("llvm.intr.vp.reduce.add",
		"The sum of a starting value and the enabled lanes of a vector.")
	VPReduceMul = predicatedReduction.define("llvm.intr.vp.reduce.mul",
		"The product of a starting value and the enabled lanes of a vector.")
	VPReduceAnd = predicatedReduction.define("llvm.intr.vp.reduce.and",
		"The bitwise and of a starting value and the enabled lanes of a vector.")
	VPReduceOr = predicatedReduction.define("llvm.intr.vp.reduce.or",
		"The bitwise or of a starting value and the enabled lanes of a vector.")
	VPReduceXor = predicatedReduction.define("llvm.intr.vp.reduce.xor",
		"The bitwise xor of a starting value and the enabled lanes of a vector.")
	VPReduceSMax = predicatedReduction.define("llvm.intr.vp.reduce.smax",
		"The signed maximum of a starting value and the enabled lanes of a vector.")
	VPReduceSMin = predicatedReduction.define("llvm.intr.vp.reduce.smin",
		"The signed minimum of a starting value and the enabled lanes of a vector.")
	VPReduceUMax = predicatedReduction.define("llvm.intr.vp.reduce.umax",
		"The unsigned maximum of a starting value and the enabled lanes of a vector.")
	VPReduceUMin = predicatedReduction.define("llvm.intr.vp.reduce.umin",
		"The unsigned minimum of a starting value and the enabled lanes of a vector.")
	VPReduceFAdd = predicatedReduction.define("llvm.intr.vp.reduce.fadd",
		"The float sum of a starting value and the enabled lanes of a vector.")
	VPReduceFMul = predicatedReduction.define("llvm.intr.vp.reduce.fmul",
		"The float product of a starting value and the enabled lanes of a vector.")
	VPReduceFMax = predicatedReduction.define("llvm.intr.vp.reduce.fmax",
		"The float maximum of a starting value and the enabled lanes of a vector.")
	VPReduceFMin = predicatedReduction.define("llvm.intr.vp.reduce.fmin",
		"The float minimum of a starting value and the enabled lanes of a vector.")
)

var (
	laneOfA, laneOfB = result(ir.ElementOf("a")), result(ir.ElementOf("b"))

	intReduction     = family{inputs: params(intVector), results: laneOfA, traits: ir.Pure}
	floatReduction   = family{inputs: params(floatVector), results: laneOfA, attrs: fastMath, traits: ir.Pure, format: callForms[1]}
	orderedReduction = family{inputs: params(ir.ElementOf("b"), floatVector), results: laneOfB, attrs: fastMath, traits: ir.Pure}

	predicatedReduction = family{
		inputs: params(ir.ElementOf("b"), anyVector, ir.BoolsLike("b"), ir.Exactly(ir.I32)), results: laneOfB, traits: ir.Pure,
	}
)

// The masked accesses. Loads take (address, mask, optional fallback), and stores (value, address, mask).
var (
	MaskedLoad    = loadRun.define("llvm.intr.masked.load", "Reads the enabled lanes from consecutive addresses.")
	MaskedGather  = loadFrom(pointerVector).define("llvm.intr.masked.gather", "Reads each enabled lane from an address of its own.")
	ExpandLoad    = unaligned(loadRun).define("llvm.intr.masked.expandload", "Spreads consecutive elements over the enabled lanes.")
	MaskedStore   = storeRun.define("llvm.intr.masked.store", "Writes the enabled lanes at consecutive addresses.")
	MaskedScatter = storeTo(pointerVector).define("llvm.intr.masked.scatter", "Writes each enabled lane at an address of its own.")
	CompressStore = unaligned(storeRun).define("llvm.intr.masked.compressstore", "Writes the enabled lanes one after another.")
)

// MaskedLoadOp is a view of a [MaskedLoad], a [MaskedGather] or an [ExpandLoad].
type MaskedLoadOp struct{ *ir.Op }

// MaskedStoreOp is a view of a [MaskedStore], a [MaskedScatter] or a [CompressStore].
type MaskedStoreOp struct{ *ir.Op }

var (
	loadRun, storeRun = loadFrom(anyPointer), storeTo(anyPointer)

	vectorResult    = result(anyVector)
	statedAlignment = required(ir.I32Kind, Alignment)
)

func loadFrom(address ir.Constraint) family {
	return family{
		inputs: []ir.Param{
			{Name: "addr", Type: address, Effect: ir.Read},
			{Name: "mask", Type: ir.BoolsLike("res")},
			{Name: "fallback", Type: ir.SameAs("res"), Arity: ir.Optional},
		},
		results: vectorResult, attrs: statedAlignment, view: ir.ViewAs[MaskedLoadOp],
		format: "$addr `,` $mask (`,` $fallback^)? " + signatureForm,
	}
}

func storeTo(address ir.Constraint) family {
	return family{
		inputs: []ir.Param{
			{Name: "value", Type: anyVector},
			{Name: "addr", Type: address, Effect: ir.Write},
			{Name: "mask", Type: ir.BoolsLike("value")},
		},
		attrs: statedAlignment, view: ir.ViewAs[MaskedStoreOp],
		format: "$value `,` $addr `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($addr)",
	}
}

// unaligned returns the accesses that state no alignment, but may have attributes on their address. They have only the generic form.
func unaligned(f family) family {
	f.attrs, f.format = []ir.AttrParam{optional(ir.ArgAttrs, ir.DictList)}, ""
	return f
}

// The intrinsics that scalable vectors need, since constants and shuffles can't describe them.
var (
	VScale = family{results: result(ir.AnySignless), traits: ir.Pure}.
		define("llvm.intr.vscale", "The factor by which scalable vectors are longer than they are written.")
	StepVector = family{results: result(intVector), traits: ir.Pure, format: typeForm}.
			define("llvm.intr.stepvector", "The vector 0, 1, 2...")
	ActiveLaneMask = family{
		inputs: twoScalars, results: result(maskVector), traits: ir.Pure,
		format: "$a `,` $b attr-dict `:` type($a) `,` type($b) `to` type($res)",
	}.define("llvm.intr.get.active.lane.mask", "The mask of the lanes i for which a + i < b.")
	VectorInsert = family{
		inputs: anyTwoVectors, results: likeA, attrs: firstLane, traits: ir.Pure, view: ir.ViewAs[SubvectorOp],
		format: "$b `,` $a `[` $pos `]` attr-dict `:` type($b) `into` type($a)",
	}.define("llvm.intr.vector.insert", "A copy of a vector with a shorter one written into it.")
	VectorExtract = family{
		inputs: anyTwoVectors[:1], results: vectorResult, attrs: firstLane, traits: ir.Pure, view: ir.ViewAs[SubvectorOp],
		format: "$a `[` $pos `]` attr-dict `:` type($res) `from` type($a)",
	}.define("llvm.intr.vector.extract", "A run of a vector's lanes.")
	Interleave = family{inputs: params(anyVector, ir.SameAs("a")), results: vectorResult, traits: ir.Pure}.
			define("llvm.intr.vector.interleave2", "The lanes of two vectors, alternating.")
	Deinterleave = family{inputs: anyTwoVectors[:1], results: result(aggregate), traits: ir.Pure}.
			define("llvm.intr.vector.deinterleave2", "The even lanes and the odd lanes.")

	anyTwoVectors = params(anyVector, anyVector)
	firstLane     = required(ir.I64Kind, "pos")
)

// SubvectorOp is a view of a [VectorInsert] or a [VectorExtract].
type SubvectorOp struct{ *ir.Op }

// Long returns the vector that has the run of lanes.
func (op SubvectorOp) Long() *ir.Value { return op.A() }

// Short returns the vector that a [VectorInsert] writes.
func (op SubvectorOp) Short() *ir.Value { return op.Operand(1) }
