// Package llvm defines the llvm dialect: LLVM IR written as ops. It is where
// lowering ends and code generation starts.
package llvm

import "github.com/irscope/irscope/ir"

var ops ir.OpList

// Dialect is the llvm dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:    "llvm",
	Summary: "LLVM IR as ops: the input of the back end.",
	Ops:     &ops,
	Types:   []*ir.TypeDef{voidDef, tokenDef, pointerDef, arrayDef, structDef, funcDef},
	Attrs: []*ir.AttrDef{
		zeroDef, undefDef, poisonDef, overflowDef, ConstantRange, VScaleRange, TargetFeatures, FramePointer, UnwindTable, memoryEffectsDef,
	},
	Enums:    []*ir.Enum{FastMath, Linkage, CallingConvention, TailCall},
	Syntax:   hintParser{},
	Constant: materialize,
})

// like allows what elem does, and one-dimensional vectors of it.
func like(elem ir.Constraint) ir.Constraint {
	return ir.Such(elem.String()+", or a 1-D vector of that", func(t ir.Type) bool {
		if vector, ok := t.(*ir.VectorType); ok {
			return vector.Rank() == 1 && elem.Admits(vector.Elem)
		}
		return elem.Admits(t)
	})
}

var (
	anyValue = ir.Such("a type that LLVM has", func(t ir.Type) bool {
		return IsType(t) && t != Void && !ir.Is[*FuncType](t)
	})
	anyPointer = ir.Such("a pointer", func(t ir.Type) bool { return ir.Is[*PointerType](t) })
	anyVector  = ir.Such("a 1-D vector", func(t ir.Type) bool { return ir.Is[*ir.VectorType](t) && IsType(t) })
	aggregate  = ir.Such("a struct or array", func(t ir.Type) bool {
		return ir.Is[*StructType](t) || ir.Is[*ArrayType](t)
	})
	anyFloat    = ir.Such("a float", func(t ir.Type) bool { return ir.Is[*ir.FloatType](t) && IsType(t) })
	intLike     = like(ir.AnySignless)
	boolLike    = like(ir.BoolOnly)
	floatLike   = like(anyFloat)
	pointerLike = like(anyPointer)
)

func optional(name string, kind ir.AttrKind) ir.AttrParam {
	return ir.AttrParam{Name: name, Kind: kind, Optional: true}
}

// Ops that are alike share their lists of results, since every start of the program pays for making them.
var (
	anyResult = result(anyValue)
	likeLhs   = result(ir.SameAs("lhs"))
	likeA     = result(ir.SameAs("a"))
)

// result is the one result of most ops.
func result(t ir.Constraint) []ir.Param { return []ir.Param{{Name: "res", Type: t}} }
