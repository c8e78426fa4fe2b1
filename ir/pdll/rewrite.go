package pdll

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
)

func (m *match) fault(at *ir.Op, format string, args ...any) {
	panic(Fault{at.Loc.Errorf("the pattern %s %s", m.name, fmt.Sprintf(format, args...))})
}

// rewrite runs the second half of the pattern, and checks what it touched.
func (m *match) rewrite(root *ir.Op) bool {
	var touched []*ir.Op
	var fault any
	m.rw.Atomically(func() bool {
		defer m.rw.Listen(ir.ListenerFunc(func(event ir.Event) {
			if event.Kind == ir.OpInserted || event.Kind == ir.OperandChanged {
				touched = append(touched, event.Op)
			}
		}))()
		defer func() { fault = recover() }()
		body := m.source.Rewrite()
		if pdl.NativeName(body.Op) != "" {
			m.fault(body.Op, "needs a body: no built-in helper is a whole rewrite")
		}
		for op := range body.Body().Ops() {
			m.perform(op)
		}
		m.verify(touched)
		return true
	})
	if err, ok := fault.(Fault); ok {
		fault = Fault{ir.WithNote(err.error, root.Loc, "it was applied to this op")}
	}
	if fault != nil {
		panic(fault)
	}
	return true
}

func (m *match) verify(touched []*ir.Op) {
	var dominance ir.Dominance
	for _, op := range slices.DeleteFunc(touched, func(op *ir.Op) bool { return op.Block() == nil }) {
		if err := ir.VerifyOp(op); err != nil {
			m.fault(m.source.Op, "leaves invalid IR: %s", ir.Diagnostics(err)[0].Message)
		}
		if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !dominance.Available(v, op) }) {
			m.fault(m.source.Op, "leaves invalid IR: '%s' uses a value that is erased, or defined after it", op.Name())
		}
	}
}

func (m *match) perform(at *ir.Op) {
	switch at.Def {
	case pdl.Operation:
		m.bound[at.Result(0)] = m.create(pdl.OperationOp{Op: at})
	case pdl.Range:
		if parts := m.evalAll(at.Operands()); at.Type() == pdl.TypeRange {
			m.bound[at.Result(0)] = append([]ir.Type{}, flatten[ir.Type](parts...)...)
		} else {
			m.bound[at.Result(0)] = append([]*ir.Value{}, flatten[*ir.Value](parts...)...)
		}
	case pdl.Native:
		args := m.evalAll(at.Operands())
		result := m.callNative(at, args)
		if result == nil {
			m.fault(at, "calls %s, which has no result for %v", pdl.NativeName(at), describe{args[0]})
		}
		if at.NumResults() > 0 {
			m.bound[at.Result(0)] = result
		}
	case pdl.Erase:
		op := m.placed(at)
		if !op.Unused() || op.Has(ir.Terminator) && op.Prev() == nil {
			m.fault(at, "erases %v, which is still needed", describe{op})
		}
		m.rw.Erase(op)
	case pdl.Replace:
		replace := pdl.ReplaceOp{Op: at}
		op, with := m.placed(at), flatten[*ir.Value](m.evalAll(replace.Values())...)
		if other := replace.Operation(); other != nil {
			with = m.evalAll([]*ir.Value{other})[0].(*ir.Op).Results()
		}
		if !ir.SameTypes(op.Results(), with) {
			m.fault(at, "replaces results of types %v by values of types %v", ir.TypesOf(op.Results()), ir.TypesOf(with))
		}
		m.rw.Replace(op, with...)
	}
}

// placed returns the op that a pdl.erase or pdl.replace is about.
func (m *match) placed(at *ir.Op) *ir.Op {
	op := m.evalAll(at.Operands()[:1])[0].(*ir.Op)
	if op.Block() == nil {
		m.fault(at, "has already removed %v", describe{op})
	}
	return op
}

// create inserts the op that a pdl.operation describes.
func (m *match) create(description pdl.OperationOp) *ir.Op {
	name := description.OpName()
	def := cmp.Or(m.dialects.Op(name), ir.UnregisteredDef(name))
	operands := m.evalAll(description.OperandHandles())
	var s ir.State
	if def.AttrIndex(ir.SegmentSizes) >= 0 && len(operands) <= len(def.Inputs) {
		s.Groups = make([][]*ir.Value, len(def.Inputs))
		for i, part := range operands {
			s.Groups[i] = flatten[*ir.Value](part)
		}
	} else {
		s.Operands = flatten[*ir.Value](operands...)
	}
	for i, value := range m.evalAll(description.Attributes()) {
		s.Attrs = append(s.Attrs, ir.Named(description.AttributeName(i), value.(ir.Attr)))
	}
	op := m.rw.WithoutResults(def, s)
	m.rw.Insert(op) // first, so that a fault rolls back its uses
	types, err := m.resultTypes(description, op)
	if err != nil {
		m.fault(description.Op, "makes an invalid op: %s", ir.Diagnostics(err)[0].Message)
	}
	m.rw.AddResults(op, types)
	return op
}

// resultTypes returns those that the pattern gives a new op, or else those of the op that it replaces, or else its own.
func (m *match) resultTypes(description pdl.OperationOp, op *ir.Op) ([]ir.Type, error) {
	if err := ir.VerifyInputs(op); err != nil {
		return nil, err
	}
	if handles := description.Types(); len(handles) > 0 && m.knows(handles) {
		return flatten[ir.Type](m.evalAll(handles)...), nil
	}
	if replaced := pdl.Replaced(description.Op); replaced != nil && m.eval(replaced) != nil {
		return ir.TypesOf(m.eval(replaced).(*ir.Op).Results()), nil
	}
	return op.InferTypes(nil)
}
