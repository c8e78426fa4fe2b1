// Package x86vector defines ops that each stand for one AVX or AVX-512
// instruction. They need no lowering: the back end takes them as they are.
package x86vector

import "github.com/irscope/irscope/ir"

var ops ir.OpList

// Dialect is the x86vector dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name: "x86vector", Summary: "Single instructions of AVX and AVX-512.", Ops: &ops,
})

var (
	eightFloats = ir.Such("vector<8xf32>", func(t ir.Type) bool { return t == ir.Type(ir.Vector([]int64{8}, ir.F32)) })
	register    = ir.Such("a 512-bit vector of 32-bit or 64-bit lanes", func(t ir.Type) bool {
		v, ok := t.(*ir.VectorType)
		if !ok || v.Rank() != 1 || v.Scalable != nil || v.Elem == ir.Index {
			return false
		}
		width := ir.Width(v.Elem)
		return (width == 32 || width == 64) && v.Count() == int64(512/width)
	})
	floatRegister = register.Of(ir.AnyFloat)
	bitPerLane    = ir.Derived("dst", func(t ir.Type) ir.Type {
		if !register.Admits(t) {
			return ir.I16 // the result's own constraint reports this
		}
		return ir.Int(int(ir.ShapeOf(t).Count()))
	})
	likeResult = ir.SameAs("dst")
)

// Rsqrt estimates reciprocal square roots.
var Rsqrt = ops.Add(&ir.OpDef{
	Name:    "x86vector.avx.rsqrt",
	Summary: "An estimate of 1 / sqrt(a) in each lane, good to 11 bits or more.",
	Inputs:  []ir.Param{{Name: "a", Type: eightFloats}},
	Results: []ir.Param{{Name: "b", Type: ir.SameAs("a")}},
	Traits:  ir.Pure,
	Format:  "$a attr-dict `:` type($a)",
})

// Dot takes the dot products of the halves of two vectors.
var Dot = ops.Add(&ir.OpDef{
	Name:    "x86vector.avx.intr.dot",
	Summary: "The dot product of the low halves of two vectors in each low lane, and of the high halves in each high lane.",
	Inputs:  []ir.Param{{Name: "a", Type: ir.SameAs("res")}, {Name: "b", Type: ir.SameAs("res")}},
	Results: []ir.Param{{Name: "res", Type: eightFloats}},
	Traits:  ir.Pure,
	Format:  "$a `,` $b attr-dict `:` type($res)",
})

// Compress packs lanes together.
var Compress = ops.Add(&ir.OpDef{
	Name:    "x86vector.avx512.mask.compress",
	Summary: "Packs the enabled lanes at the start of a vector. The rest comes from src or constant_src, or else is zero.",
	Inputs: []ir.Param{
		{Name: "k", Type: ir.BoolsLike("dst")}, {Name: "a", Type: likeResult},
		{Name: "src", Type: likeResult, Arity: ir.Optional},
	},
	Attrs:   []ir.AttrParam{{Name: "constant_src", Optional: true}},
	Results: []ir.Param{{Name: "dst", Type: register}},
	Traits:  ir.Pure,
	Format:  "$k `,` $a (`,` $src^)? attr-dict `:` type($dst) (`,` type($src)^)?",
	View:    ir.ViewAs[CompressOp],
})

// CompressOp is a view of a [Compress].
type CompressOp struct{ *ir.Op }

func (c CompressOp) Verify() error {
	if c.ConstantSrc() == nil {
		return nil
	}
	if dense, ok := c.ConstantSrc().(*ir.DenseAttr); !ok || dense.Type() != c.Type() {
		return c.Errorf("needs a constant_src of type %v", c.Type())
	}
	if c.Src() != nil {
		return c.Errorf("takes src or constant_src, but not both")
	}
	return nil
}

// RoundScale rounds to some binary places.
var RoundScale = ops.Add(&ir.OpDef{
	Name: "x86vector.avx512.mask.rndscale",
	Summary: "Rounds src to the binary places that k states, in the lanes that the bits of imm enable. " +
		"The others come from a.",
	Inputs: []ir.Param{
		{Name: "src", Type: likeResult}, {Name: "k", Type: ir.Exactly(ir.I32)}, {Name: "a", Type: likeResult},
		{Name: "imm", Type: bitPerLane}, {Name: "rounding", Type: ir.Exactly(ir.I32)},
	},
	Results: []ir.Param{{Name: "dst", Type: floatRegister}},
	Traits:  ir.Pure,
	Format:  "$src `,` $k `,` $a `,` $imm `,` $rounding attr-dict `:` type($dst)",
	View:    ir.ViewAs[RoundScaleOp],
})

// RoundScaleOp is a view of a [RoundScale].
type RoundScaleOp struct{ *ir.Op }

// Scale multiplies by powers of two.
var Scale = ops.Add(&ir.OpDef{
	Name:    "x86vector.avx512.mask.scalef",
	Summary: "src * 2^floor(a) in the lanes that the bits of k enable. The others come from b.",
	Inputs: []ir.Param{
		{Name: "src", Type: likeResult}, {Name: "a", Type: likeResult}, {Name: "b", Type: likeResult},
		{Name: "k", Type: bitPerLane}, {Name: "rounding", Type: ir.Exactly(ir.I32)},
	},
	Results: []ir.Param{{Name: "dst", Type: floatRegister}},
	Traits:  ir.Pure,
	Format:  "$src `,` $a `,` $b `,` $k `,` $rounding attr-dict `:` type($dst)",
	View:    ir.ViewAs[ScaleOp],
})

// ScaleOp is a view of a [Scale].
type ScaleOp struct{ *ir.Op }
