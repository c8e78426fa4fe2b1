package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/passes"
)

// A bufferizer rewrites ops once no use is left that needs a copy. Until all
// are done, to_tensor and to_buffer ops join those on buffers to those on tensors.
type bufferizer struct {
	*analysis
	*passes.Run
	globals map[global]string
	called  map[*ir.Op]bool   // functions whose signature some call already has
	open    map[*ir.Value]int // how often each value's buffer type is being worked out
	types   foundTypes
	err     error
}

func (b *bufferizer) fail(op *ir.Op, format string, args ...any) {
	if b.err == nil {
		b.err = op.Errorf(format, args...)
	}
}

// step makes one change. The steps depend on each other, so none can be left out.
func (b *bufferizer) step(name string, op *ir.Op, change func()) {
	if !b.Try(name, op, func() bool { change(); return true }) {
		b.fail(op, "can't be left out of the step '%s'", name)
	}
}

// rewrite moves the ops within unit to buffers, inner ones first.
func (b *bufferizer) rewrite(unit *ir.Op) error {
	var pending []*ir.Op
	enqueue := func(op *ir.Op) {
		if b.model(op) != nil && hasTensors(op) {
			pending = append(pending, op)
		}
	}
	ir.WalkPost(unit, enqueue)
	if len(pending) == 0 && b.options.UnknownOps {
		return nil
	}
	var results []ir.Type
	if function, ok := ir.As[fn.FuncOp](unit); ok {
		_, results = function.Signature()
	}
	stop := b.Listen(ir.ListenerFunc(func(event ir.Event) {
		if event.Kind == ir.OpInserted {
			enqueue(event.Op)
		}
	}))
	defer stop()
	for i := 0; i < len(pending) && b.err == nil; i++ {
		if op := pending[i]; op.Block() != nil && b.model(op).rewrite != nil && hasTensors(op) {
			b.step("bufferize", op, func() { b.rewriteOp(op) })
		}
	}
	if b.err != nil {
		return b.err
	}
	b.closeBorders(unit)
	if unit.Is(fn.Func) && b.options.Functions {
		b.finishFunction(fn.FuncOp{Op: unit}, results)
	}
	return b.verifyDone(unit)
}

func (b *bufferizer) rewriteOp(op *ir.Op) {
	results := b.model(op).rewrite(b, op)
	if b.err != nil || slices.Equal(results, kept) {
		return
	}
	results = slices.Clone(results)
	for i, v := range results {
		if old := op.Result(i); tensor.Is(old) && !tensor.Is(v) {
			results[i] = b.MakeAs(bufferization.ToTensor, old.Type(), v)
		}
	}
	b.Replace(op, results...)
}

// closeBorders removes the to_buffer ops of tensors that came from buffers, and then the unused to_tensor ops.
func (b *bufferizer) closeBorders(unit *ir.Op) {
	for _, op := range ir.Collect(unit, bufferization.ToBuffer) {
		if source := op.Operand(0).Op(); source.Is(bufferization.ToTensor) {
			b.Try("use-buffer", op, func() bool {
				buffer := b.convert(source.Operand(0), memref.TypeOf(op.Result(0)))
				return buffer != nil && b.Replace(op, buffer)
			})
		}
	}
	for _, op := range ir.Collect(unit, bufferization.ToTensor) {
		if op.Unused() {
			b.Try("erase-dead-op", op, func() bool { return b.Erase(op) })
		}
	}
}

func (b *bufferizer) verifyDone(unit *ir.Op) error {
	if b.options.UnknownOps {
		return nil
	}
	for op := range unit.Walk() {
		dialect := op.Def.DialectName()
		excused := op.Is(bufferization.ToTensor) || op.Is(bufferization.ToBuffer) ||
			dialect == "func" && !b.options.Functions ||
			len(b.options.Dialects) > 0 && !slices.Contains(b.options.Dialects, dialect)
		if !excused && hasTensors(op) && (!op.Unused() || !ir.IsEffectFree(op)) {
			return op.Errorf("has no counterpart on buffers; %s", advice(op))
		}
	}
	return nil
}

func advice(op *ir.Op) string {
	if op.Has(ir.Elementwise) {
		return "run --convert-elementwise-to-linalg first"
	}
	return "lower it first, or keep it on tensors with the option allow-unknown-ops"
}

// buffer returns the buffer of a tensor, and any other value itself.
func (b *bufferizer) buffer(v *ir.Value) (buffer *ir.Value) {
	switch {
	case !tensor.Is(v):
		return v
	case v.IsResultOf(bufferization.ToTensor):
		return v.Op().Operand(0)
	}
	t := b.bufferType(v)
	b.Within(ir.AfterValue(v), func() { buffer = b.MakeAs(bufferization.ToBuffer, t, v) })
	return buffer
}

func (b *bufferizer) buffers(values []*ir.Value) []*ir.Value {
	buffers := make([]*ir.Value, len(values))
	for i, v := range values {
		buffers[i] = b.buffer(v)
	}
	return buffers
}

// bufferAs returns the buffer of a tensor as a t.
func (b *bufferizer) bufferAs(v *ir.Value, t ir.Type) *ir.Value {
	if !tensor.Is(v) {
		return v
	}
	buffer := b.buffer(v)
	if converted := b.convert(buffer, t.(*ir.MemRefType)); converted != nil {
		return converted
	}
	b.fail(owner(v), "gives a buffer of type %v where %v is needed", buffer.Type(), t)
	return buffer
}

func (b *bufferizer) convert(buffer *ir.Value, to *ir.MemRefType) *ir.Value {
	return bufferization.Convert(&b.Builder, buffer, to, func(sizes []*ir.Value) *ir.Value {
		fresh := b.allocate(to, sizes)
		b.copy(buffer, fresh)
		return fresh
	})
}

func (b *bufferizer) allocate(t ir.Type, sizes []*ir.Value) *ir.Value {
	state := ir.State{Groups: [][]*ir.Value{sizes, nil}, Types: []ir.Type{t}, Attrs: []ir.NamedAttr{b.alignment()}}
	return b.Create(memref.Alloc, state).Result(0)
}

func (b *bufferizer) alignment() (attr ir.NamedAttr) {
	if b.options.Alignment != 0 {
		attr = ir.Named("alignment", ir.NewInt(ir.I64, b.options.Alignment))
	}
	return attr
}

func (b *bufferizer) copy(from, to *ir.Value) {
	if b.options.Copy != nil {
		b.options.Copy(&b.Builder, from, to)
	} else {
		b.Do(memref.Copy, from, to)
	}
}

// retype makes a result or argument a buffer of type t, which its users see through a to_tensor.
func (b *bufferizer) retype(v *ir.Value, t ir.Type) {
	old := v.Type()
	if !isTensor(old) {
		return
	}
	if v.Op() == nil {
		b.SetArgType(v, t)
	} else {
		b.Modify(v.Op(), func() { v.SetType(t) })
	}
	b.Within(ir.AfterValue(v), func() {
		bridge := b.MakeAs(bufferization.ToTensor, old, v)
		b.ReplaceUsesIf(v, bridge, func(use *ir.Use) bool { return use.Op != bridge.Op() })
	})
}
