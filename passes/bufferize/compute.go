package bufferize

import (
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
)

// addComputeModels adds the models of linalg, vector and arith.
func addComputeModels(t *ir.Table[*model]) {
	structured := &model{access: structuredAccess, aliases: tiedResult, elementwise: isPointwise, rewrite: rewriteInPlace}
	for _, def := range linalg.Dialect.Defs() {
		if linalg.IsStructured(def) {
			t.Set(def, structured)
		}
	}
	t.Set(linalg.Softmax, &model{access: updates(func(*ir.Use) bool { return true }), aliases: tiedResult,
		rewrite: rewriteInPlace})

	t.Set(vector.TransferRead, &model{rewrite: rewriteInPlace})
	t.Set(vector.Gather, &model{rewrite: rewriteInPlace})
	t.Set(vector.TransferWrite, &model{access: updates(writesWholeTensor), aliases: tiedResult, rewrite: rewriteInPlace})
	t.Set(vector.Scatter, &model{access: always(ir.Read | ir.Write), aliases: viewed(true), rewrite: rewriteInPlace})
	t.Set(vector.Mask, &model{settle: hoistFromMask, rewrite: rewriteMask})
	t.Set(vector.Yield, &model{pinned: true, aliases: yieldedResult})

	t.Set(arith.Constant, &model{readOnly: func(*analysis, *ir.Value) bool { return true }, bufferType: newType,
		rewrite: rewriteConstant})
	t.Set(arith.Select, &model{access: selectAccess, aliases: selected, rewrite: rewriteSelect})
	t.Set(arith.IndexCast, &model{access: always(0), aliases: viewed(true), bufferType: indexCastType,
		rewrite: rewriteIndexCast})
}

func structuredAccess(_ *analysis, use *ir.Use) ir.EffectKind {
	s, i := linalg.Structured{Op: use.Op}, use.Index()
	isOutput := i >= len(s.Ins())
	return effects(s.Uses(i) || isOutput && mayKeepElements(s, i), isOutput)
}

// mayKeepElements reports whether a nest may leave elements of an output as they were: by a map such as
// (i) -> (i, i), or because a loop that the output does not depend on has no trips.
func mayKeepElements(s linalg.Structured, output int) bool {
	at := s.Maps()[output]
	if !at.IsProjectedPermutation() {
		return true
	}
	for loop, trips := range s.StaticRanges() {
		if at.ResultOfDim(loop) < 0 && (trips == 0 || trips == ir.Dynamic) {
			return true
		}
	}
	return false
}

func isPointwise(read, write *ir.Use) bool {
	s := linalg.Structured{Op: read.Op}
	return s.IsParallel() && s.Maps()[read.Index()].IsIdentity() && s.Maps()[write.Index()].IsIdentity()
}

func writesWholeTensor(use *ir.Use) bool {
	write := vector.AsTransfer(use.Op)
	return write.Mask() == nil && !vector.IsMasked(use.Op) && shapes.AllAre(shapes.Mix(write.Indices()), 0) &&
		write.Map().IsIdentity() &&
		slices.EqualFunc(shapes.Of(use.Value()), write.VectorType().Shape, func(size, written int64) bool {
			return size != ir.Dynamic && size <= written
		})
}

// rewriteInPlace makes the same op on buffers. Each tensor that it gave is now the buffer that it writes.
func rewriteInPlace(b *bufferizer, op *ir.Op) []*ir.Value {
	types := slices.DeleteFunc(ir.TypesOf(op.Results()), isTensor)
	remade := b.Remake(op, b.buffers(op.Operands()), types)
	for i, region := range op.Regions() {
		b.MoveRegion(region, remade.Region(i), nil)
	}
	if len(types) > 0 {
		return remade.Results()
	}
	results := make([]*ir.Value, op.NumResults())
	for _, use := range tensorUses(op) {
		for _, x := range b.aliases(use) {
			results[x.value.Index()] = remade.Operand(use.Index())
		}
	}
	return results
}

// hoistFromMask moves the copies that the masked op needs out of a vector.mask, which may hold only one op.
func hoistFromMask(b *bufferizer, op *ir.Op) {
	for inner := range op.Body().Ops() {
		if _, isMasked := ir.As[vector.Maskable](inner); !isMasked && !inner.Has(ir.Terminator) {
			b.step("hoist-from-mask", inner, func() { b.Move(inner, ir.Before(op)) })
		}
	}
}

func rewriteMask(b *bufferizer, op *ir.Op) []*ir.Value {
	yield := op.Body().Last()
	results := b.buffers(yield.Operands())
	b.Modify(yield, func() { yield.SetOperands(nil) })
	for inner := range op.Body().Ops() {
		if _, isMasked := ir.As[vector.Maskable](inner); !isMasked && inner != yield {
			b.Move(inner, ir.Before(op))
		}
	}
	b.MoveRegion(op.Region(0), b.Remake(op, op.Operands(), nil).Region(0), nil)
	return results
}

// A global is a constant as the memref.global that holds it in one module.
type global struct {
	module *ir.Op
	value  ir.Attr
	t      ir.Type
}

func rewriteConstant(b *bufferizer, op *ir.Op) []*ir.Value {
	t := b.bufferType(op.Result(0))
	key := global{op.Enclosing(ir.SymbolTable), op.Attr("value"), t}
	if b.globals[key] == "" {
		b.globals[key] = b.defineGlobal(key)
	}
	name := ir.Named("name", ir.NewSymbolRef(b.globals[key]))
	return b.Create(memref.GetGlobal, ir.State{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{name}}).Results()
}

func (b *bufferizer) defineGlobal(g global) string {
	name := "__constant_"
	for i, size := range ir.ShapeOf(g.t).Shape {
		if i > 0 {
			name += "x"
		}
		name += strconv.FormatInt(size, 10)
	}
	name = b.Symbols.FreshName(g.module, name+"x"+ir.ElemOf(g.t).String())
	b.Within(ir.AtStart(g.module.Body()), func() {
		b.Symbols.Add(b.Create(memref.Global, ir.State{Attrs: []ir.NamedAttr{
			ir.Named(ir.SymName, ir.NewString(name)),
			ir.Named(ir.SymVisibility, ir.NewString("private")),
			ir.Named("type", ir.NewType(g.t)),
			ir.Named("initial_value", g.value),
			ir.Named("constant", ir.Unit),
			b.alignment(),
		}}))
	})
	return name
}

func selectAccess(_ *analysis, use *ir.Use) ir.EffectKind { return effects(use.Index() == 0, false) }

func selected(_ *analysis, use *ir.Use) []alias {
	if use.Index() == 0 {
		return nil
	}
	return []alias{{value: use.Op.Result(0), whole: true}}
}

func rewriteSelect(b *bufferizer, op *ir.Op) []*ir.Value {
	if tensor.Is(op.Operand(0)) {
		b.fail(op, "has no counterpart on buffers; %s", advice(op))
		return nil
	}
	t := b.bufferType(op.Result(0))
	return one(b.Make(arith.Select, op.Operand(0), b.bufferAs(op.Operand(1), t), b.bufferAs(op.Operand(2), t)))
}

func indexCastType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	return ir.WithElem(b.bufferType(v.Op().Operand(0)), ir.ElemOf(v.Type())).(*ir.MemRefType)
}

func rewriteIndexCast(b *bufferizer, op *ir.Op) []*ir.Value {
	return one(b.MakeAs(op.Def, b.bufferType(op.Result(0)), b.buffer(op.Operand(0))))
}
