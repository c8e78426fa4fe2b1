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
	ReduceAdd  = intReduction("add", "sum")
	ReduceMul  = intReduction("mul", "product")
	ReduceAnd  = intReduction("and", "bitwise and")
	ReduceOr   = intReduction("or", "bitwise or")
	ReduceXor  = intReduction("xor", "bitwise xor")
	ReduceSMax = intReduction("smax", "signed maximum")
	ReduceSMin = intReduction("smin", "signed minimum")
	ReduceUMax = intReduction("umax", "unsigned maximum")
	ReduceUMin = intReduction("umin", "unsigned minimum")

	ReduceFMax     = floatReduction("fmax", "maximum, ignoring NaNs,")
	ReduceFMin     = floatReduction("fmin", "minimum, ignoring NaNs,")
	ReduceFMaximum = floatReduction("fmaximum", "maximum")
	ReduceFMinimum = floatReduction("fminimum", "minimum")

	ReduceFAdd = orderedReduction("fadd", "sum")
	ReduceFMul = orderedReduction("fmul", "product")
)

// The predicated reductions take a starting value, a vector, a mask and the number of lanes that count.
var (
	VPReduceAdd  = predicatedReduction("add", "sum")
	VPReduceMul  = predicatedReduction("mul", "product")
	VPReduceAnd  = predicatedReduction("and", "bitwise and")
	VPReduceOr   = predicatedReduction("or", "bitwise or")
	VPReduceXor  = predicatedReduction("xor", "bitwise xor")
	VPReduceSMax = predicatedReduction("smax", "signed maximum")
	VPReduceSMin = predicatedReduction("smin", "signed minimum")
	VPReduceUMax = predicatedReduction("umax", "unsigned maximum")
	VPReduceUMin = predicatedReduction("umin", "unsigned minimum")
	VPReduceFAdd = predicatedReduction("fadd", "float sum")
	VPReduceFMul = predicatedReduction("fmul", "float product")
	VPReduceFMax = predicatedReduction("fmax", "float maximum")
	VPReduceFMin = predicatedReduction("fmin", "float minimum")
)

func intReduction(name, what string) *ir.OpDef {
	return intrinsic("vector.reduce."+name, "The "+what+" of a vector's lanes.", "", ir.Pure, nil, params(intVector),
		ir.ElementOf("a"))
}

func floatReduction(name, what string) *ir.OpDef {
	return intrinsic("vector.reduce."+name, "The "+what+" of a vector's lanes.", callForm, ir.Pure, fastMath,
		params(floatVector), ir.ElementOf("a"))
}

func orderedReduction(name, what string) *ir.OpDef {
	return intrinsic("vector.reduce."+name, "The "+what+" of a starting value and a vector's lanes.", "", ir.Pure,
		fastMath, params(ir.ElementOf("b"), floatVector), ir.ElementOf("b"))
}

func predicatedReduction(name, what string) *ir.OpDef {
	return intrinsic("vp.reduce."+name, "The "+what+" of a starting value and the enabled lanes of a vector.", "",
		ir.Pure, nil, params(ir.ElementOf("b"), anyVector, ir.BoolsLike("b"), ir.Exactly(ir.I32)), ir.ElementOf("b"))
}

// The masked accesses. Loads take (address, mask, optional fallback), and stores (value, address, mask).
var (
	MaskedLoad    = maskedLoad("load", "Reads the enabled lanes from consecutive addresses.", anyPointer, true)
	MaskedGather  = maskedLoad("gather", "Reads each enabled lane from an address of its own.", pointerVector, true)
	ExpandLoad    = maskedLoad("expandload", "Spreads consecutive elements over the enabled lanes.", anyPointer, false)
	MaskedStore   = maskedStore("store", "Writes the enabled lanes at consecutive addresses.", anyPointer, true)
	MaskedScatter = maskedStore("scatter", "Writes each enabled lane at an address of its own.", pointerVector, true)
	CompressStore = maskedStore("compressstore", "Writes the enabled lanes one after another.", anyPointer, false)
)

// masked completes a masked access. Those that state no alignment have only the generic form.
func masked(def *ir.OpDef, aligned bool, format string) *ir.OpDef {
	if def.Attrs = []ir.AttrParam{optional(ir.ArgAttrs, ir.DictList)}; aligned {
		def.Attrs, def.Format = required(ir.I32Kind, Alignment), format
	}
	return ops.Add(def)
}

func maskedLoad(name, summary string, address ir.Constraint, aligned bool) *ir.OpDef {
	return masked(&ir.OpDef{
		Name: IntrinsicPrefix + "masked." + name, Summary: summary,
		Inputs: []ir.Param{
			{Name: "addr", Type: address, Effect: ir.Read},
			{Name: "mask", Type: ir.BoolsLike("res")},
			{Name: "fallback", Type: ir.SameAs("res"), Arity: ir.Optional},
		},
		Results: result(anyVector),
	}, aligned, "$addr `,` $mask (`,` $fallback^)? attr-dict `:` functional-type(operands, results)")
}

func maskedStore(name, summary string, address ir.Constraint, aligned bool) *ir.OpDef {
	return masked(&ir.OpDef{
		Name: IntrinsicPrefix + "masked." + name, Summary: summary,
		Inputs: []ir.Param{
			{Name: "value", Type: anyVector},
			{Name: "addr", Type: address, Effect: ir.Write},
			{Name: "mask", Type: ir.BoolsLike("value")},
		},
	}, aligned, "$value `,` $addr `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($addr)")
}

// The intrinsics that scalable vectors need, since constants and shuffles can't describe them.
var (
	VScale = intrinsic("vscale", "The factor by which scalable vectors are longer than they are written.", "",
		ir.Pure, nil, nil, ir.AnySignless)
	StepVector = intrinsic("stepvector", "The vector 0, 1, 2...", typeForm, ir.Pure, nil, nil, intVector)

	ActiveLaneMask = intrinsic("get.active.lane.mask", "The mask of the lanes i for which a + i < b.",
		"$a `,` $b attr-dict `:` type($a) `,` type($b) `to` type($res)", ir.Pure, nil, alike(ir.AnySignless, 2),
		maskVector)
	VectorInsert = intrinsic("vector.insert", "A copy of a vector with a shorter one written into it.",
		"$b `,` $a `[` $pos `]` attr-dict `:` type($b) `into` type($a)", ir.Pure, required(ir.I64Kind, "pos"),
		params(anyVector, anyVector), ir.SameAs("a"))
	VectorExtract = intrinsic("vector.extract", "A run of a vector's lanes.",
		"$a `[` $pos `]` attr-dict `:` type($res) `from` type($a)", ir.Pure, required(ir.I64Kind, "pos"),
		params(anyVector), anyVector)
	Interleave = intrinsic("vector.interleave2", "The lanes of two vectors, alternating.", "", ir.Pure, nil,
		alike(anyVector, 2), anyVector)
	Deinterleave = intrinsic("vector.deinterleave2", "The even lanes and the odd lanes.", "", ir.Pure, nil,
		params(anyVector), aggregate)
)
