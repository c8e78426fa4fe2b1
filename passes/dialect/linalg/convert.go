package linalg

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// FromElementwise makes loop nests of arithmetic on tensors.
var FromElementwise = passes.Walking(&passes.Pass{
	Name:    "convert-elementwise-to-linalg",
	Summary: "Rewrites each elementwise op on tensors, such as arith.addf, as a linalg.generic.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{
			Name: "elementwise-to-generic", Apply: elementwiseToGeneric,
			Doc:    "Put the op, on scalars, in the region of a parallel nest over its tensors.",
			RootIf: func(def *ir.OpDef) bool { return def.Traits&ir.Elementwise != 0 },
		},
	}),
})

func isOnWholeTensors(op *ir.Op) bool {
	choosesTensor := op.Is(arith.Select) && !tensor.Is(op.Operand(0))
	return op.Has(ir.Elementwise) && op.NumResults() > 0 && ir.RankedTensor.Admits(op.Type()) && !choosesTensor
}

func elementwiseToGeneric(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !isOnWholeTensors(op) {
		return rw.Decline("it does not work on the elements of ranked tensors")
	}
	rank := shapes.Rank(op.Result(0))
	maps := linalg.IdentityMaps(op.NumOperands()+op.NumResults(), rank)
	for i, v := range op.Operands() {
		if !tensor.Is(v) {
			maps[i] = expr.NewMap(rank, 0)
		}
	}
	var outs []*ir.Value
	var elements []ir.Type
	for _, t := range ir.TypesOf(op.Results()) {
		elements = append(elements, ir.ElemOf(t))
		if i := slices.Index(ir.TypesOf(op.Operands()), t); i >= 0 {
			outs = append(outs, op.Operand(i))
			continue
		}
		model := op.Operand(slices.IndexFunc(op.Operands(), tensor.Is))
		outs = append(outs, rw.MakeAs(tensor.Empty, t,
			tensor.QueryDynamicSizes(&rw.Builder, model, ir.ShapeOf(t).Shape)...))
	}
	return rw.ReplaceWith(op, linalg.NewGeneric(&rw.Builder, op.Operands(), outs, maps, linalg.AllParallel(rank),
		func(args []*ir.Value) []*ir.Value {
			return rw.Remake(op, args[:op.NumOperands()], elements).Results()
		}).Op)
}

// FromTensor spells paddings out.
var FromTensor = passes.Walking(&passes.Pass{
	Name:     "convert-tensor-to-linalg",
	Summary:  "Rewrites each tensor.pad as a filled tensor into which the source is inserted.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{DecomposePad}),
})

// DecomposePad is the pattern of [FromTensor].
var DecomposePad = &rewrite.Pattern{
	Name: "decompose-pad",
	Doc:  "Fill a tensor of the padded size, and insert the source into it.",
	Root: tensor.Pad,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		pad := tensor.PadOp{Op: op}
		filled, source := filledFor(rw, pad), op.Operand(0)
		return rw.Replace(op, tensor.NewInsertSlice(&rw.Builder, source, filled,
			shapes.Contiguous(pad.Low(), tensor.SizesOf(&rw.Builder, source))))
	},
}

// filledFor inserts a tensor like the result of a padding, with the border's values throughout.
func filledFor(rw *rewrite.Rewriter, pad tensor.PadOp) *ir.Value {
	b := &rw.Builder
	var sizes []*ir.Value
	for dim, size := range shapes.Of(pad.Result(0)) {
		if size == ir.Dynamic {
			terms := arith.ValuesOf(b, []ir.Mixed{tensor.SizeOf(b, pad.Operand(0), dim), pad.Low()[dim], pad.High()[dim]})
			sizes = append(sizes, b.Folded(b.Make(arith.AddI, b.Folded(b.Make(arith.AddI, terms[0], terms[1])), terms[2])))
		}
	}
	if filler := pad.FillerOutside(b); filler != nil {
		return linalg.NewFill(b, filler, b.MakeAs(tensor.Empty, pad.Type(), sizes...)).Result(0)
	}
	generated := b.MakeAs(tensor.Generate, pad.Type(), sizes...)
	b.CloneRegion(pad.Region(0), generated.Op().Region(0), nil, nil)
	return generated
}

// ToCalls leaves the work of structured ops to a library.
var ToCalls = &passes.Pass{
	Name:     "convert-linalg-to-std",
	Summary:  "Replaces each structured op on buffers by a call of a library function, which it declares.",
	On:       passes.Module,
	Patterns: callPatterns,
	Run: func(r *passes.Run) error {
		rewrite.Walk(r.Rewriter, r.Op, callPatterns) // on one goroutine, as it adds to the module
		return nil
	},
}

var callPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "linalg-to-call", RootIf: linalg.IsStructured, Apply: linalgToCall,
		Doc: "Call the function that 'library_call' names, or one named after the op and its types.",
	},
})

func linalgToCall(rw *rewrite.Rewriter, op *ir.Op) bool {
	name := op.StringAttr("library_call")
	if !op.Is(linalg.Generic) {
		name = strings.ReplaceAll(op.Name(), ".", "_")
		for _, v := range op.Operands() {
			name += "_" + mangled(v.Type())
		}
	}
	if name == "" || !isOnBuffers(op) {
		return rw.Decline("it is on tensors, or is a linalg.generic without 'library_call'")
	}
	args := slices.Clone(op.Operands())
	for i, v := range args {
		if t, ok := v.Type().(*ir.MemRefType); ok {
			layout := ir.NewStrided(slices.Repeat([]int64{ir.Dynamic}, t.Rank()), ir.Dynamic)
			args[i] = memref.CastTo(&rw.Builder, ir.MemRef(t.Shape, t.Elem, layout, t.Space), v)
		}
	}
	if module := op.Enclosing(ir.SymbolTable); rw.Symbols.In(module, name) == nil {
		rw.Within(ir.Before(module.Body().Last()), func() {
			declaration := fn.Declare(&rw.Builder, name, ir.Function(ir.TypesOf(args), nil))
			rw.SetAttr(declaration.Op, "llvm.emit_c_interface", ir.Unit)
			rw.Symbols.Add(declaration.Op)
		})
	}
	return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, name, nil, args...))
}

// mangled returns a type as part of a function's name: view4xsxf32 for memref<4x?xf32>.
func mangled(t ir.Type) string {
	shaped := ir.ShapeOf(t)
	if shaped == nil {
		return t.String()
	}
	sizes := ""
	for _, size := range shaped.Shape {
		if size == ir.Dynamic {
			sizes += "sx"
		} else {
			sizes += strconv.FormatInt(size, 10) + "x"
		}
	}
	buffer, ok := t.(*ir.MemRefType)
	if !ok {
		return "vector" + strings.TrimSuffix(sizes, "x") + mangled(shaped.Elem)
	}
	name := "view" + sizes + mangled(shaped.Elem)
	if space, ok := buffer.Space.(*ir.IntAttr); ok {
		name += "as" + strconv.FormatInt(space.Int64(), 10)
	}
	return name
}
