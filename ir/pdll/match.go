package pdll

import (
	"fmt"
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/rewrite"
)

// The first half of a pdl.pattern describes some IR, and each of its values is a handle for one part of that.
// Matching binds the handles. It starts with the root, bound to the op that the pattern is tried on, and follows what
// the pattern says of each part: from an op to its operands, attributes and types, and from a value to the op that
// defines it. A handle that is met twice must get the same part both times, which is how subi(x, x) is matched.
//
// An op that the root does not lead to is looked for among the users of a bound value. Only there is there a choice,
// so only there does matching go back and try again. A constraint is tested as soon as its arguments are bound.

type pattern struct {
	*Vocabulary
	name   string
	source pdl.PatternOp
	root   *ir.Value
}

// A match binds a pattern's handles to parts of the IR: an *ir.Op, *ir.Value,
// ir.Type or ir.Attr, or a []*ir.Value or []ir.Type.
type match struct {
	*pattern
	rw    *rewrite.Rewriter
	bound map[*ir.Value]any
	// failure is why the match last failed.
	failure struct {
		at      *ir.Op
		culprit *ir.Value
		format  string
		args    []any
	}
}

func (p *pattern) apply(rw *rewrite.Rewriter, op *ir.Op) bool {
	m := &match{pattern: p, rw: rw, bound: map[*ir.Value]any{}}
	if m.bind(p.root, op) && m.complete(p.source.Body().First()) {
		return m.rewrite(op)
	}
	if tracer, ok := rw.Tracer.(ConstraintTracer); ok {
		tracer.FailedAt(m.failure.at.Loc)
	}
	why := &m.failure
	return rw.DeclineAt(why.culprit, why.format+" (patterns, line %d)", append(why.args, why.at.Loc.Line)...)
}

func (m *match) fail(at *ir.Op, about any, format string, args ...any) bool {
	m.failure.at, m.failure.format, m.failure.args = at, format, args
	m.failure.culprit, _ = about.(*ir.Value)
	return false
}

func same(a, b any) bool {
	switch a := a.(type) {
	case []*ir.Value:
		return slices.Equal(a, b.([]*ir.Value))
	case []ir.Type:
		return slices.Equal(a, b.([]ir.Type))
	}
	return a == b
}

// describe words a part of the IR only if a tracer asks.
type describe struct{ part any }

func (d describe) String() string {
	switch part := d.part.(type) {
	case *ir.Op:
		return fmt.Sprintf("'%s' on line %d", part.Name(), part.Loc.Line)
	case *ir.Value:
		if part.Op() == nil {
			return fmt.Sprintf("argument #%d", part.Index())
		}
		return "the result of " + describe{part.Op()}.String()
	case []*ir.Value:
		return ir.Plural(len(part), "value")
	}
	return fmt.Sprint(d.part)
}

// bind makes a handle stand for a part of the IR, if that is as the pattern describes it.
func (m *match) bind(handle *ir.Value, part any) bool {
	at := handle.Op()
	if known := m.eval(handle); known != nil {
		if !same(known, part) {
			return m.fail(at, part, "%v would have to be %v", describe{part}, describe{known})
		}
		return true
	}
	m.bound[handle] = part
	switch at.Def {
	case pdl.Operation:
		return m.bindOp(pdl.OperationOp{Op: at}, part.(*ir.Op))
	case pdl.Result, pdl.Results:
		return m.bindResults(at, part)
	case pdl.Operand, pdl.Operands, pdl.Attribute:
		if at.NumOperands() == 0 {
			return true
		}
		if t := typeOf(part); t != nil {
			return m.bind(at.Operand(0), t)
		}
		return m.fail(at, part, "%v has no type", part)
	}
	return true
}

// bindResults binds the op whose results a pdl.result or pdl.results selects.
func (m *match) bindResults(selector *ir.Op, part any) bool {
	values := flatten[*ir.Value](part)
	if len(values) == 0 || values[0].Op() == nil {
		return m.fail(selector, part, "%v is not the result of an op", describe{part})
	}
	parentHandle, parent := selector.Operand(0), values[0].Op()
	if !m.bind(parentHandle, parent) {
		m.failure.culprit = values[0]
		return false
	}
	selected := resultsOf(selector, parent)
	if selected == nil || !same(selected, part) {
		return m.fail(selector, part, "%v is another result of that op", describe{part})
	}
	return true
}

func typeOf(part any) any {
	switch part := part.(type) {
	case *ir.Value:
		return part.Type()
	case []*ir.Value:
		return ir.TypesOf(part)
	case ir.TypedAttr:
		return part.Type()
	}
	return nil
}

func flatten[T any](parts ...any) (list []T) {
	for _, part := range parts {
		if several, ok := part.([]T); ok {
			list = append(list, several...)
		} else {
			list = append(list, part.(T))
		}
	}
	return list
}

func (m *match) bindOp(description pdl.OperationOp, op *ir.Op) bool {
	at := description.Op
	if name := description.OpName(); name != "" && name != op.Name() {
		return m.fail(at, nil, "%v is not '%s'", describe{op}, name)
	}
	for i, handle := range description.Attributes() {
		name := description.AttributeName(i)
		if !op.HasAttr(name) {
			return m.fail(at, nil, "%v has no attribute '%s'", describe{op}, name)
		}
		if !m.bind(handle, op.Attr(name)) {
			return false
		}
	}
	resultTypes := func(group int) []ir.Type { return ir.TypesOf(op.ResultGroup(group)) }
	return bindList(m, at, "operand", description.OperandHandles(), op.Operands(), len(op.Def.Inputs), op.InputGroup) &&
		bindList(m, at, "result", description.Types(), ir.TypesOf(op.Results()), len(op.Def.Results), resultTypes)
}

func isRange(handle *ir.Value) bool { return handle.Type() == pdl.RangeOf(handle.Type()) }

// bindList shares parts among handles: a range takes what the others leave
// or, if there are several, one of the op's groups.
func bindList[T any](m *match, at *ir.Op, noun string, handles []*ir.Value, parts []T, groups int,
	group func(int) []T) bool {
	ranges := len(slices.DeleteFunc(slices.Clone(handles), func(handle *ir.Value) bool { return !isRange(handle) }))
	spare := len(parts) - (len(handles) - ranges)
	tooFew, tooMany := spare < 0, spare > 0 && ranges == 0
	isAmbiguous := ranges > 1 && groups != len(handles)
	if tooFew || tooMany || isAmbiguous {
		return m.fail(at, nil, "the op has %s, and the pattern %d", ir.Plural(len(parts), noun), len(handles))
	}
	for i, handle := range handles {
		var share []T
		switch {
		case ranges > 1:
			share = group(i)
		case isRange(handle):
			share, parts = parts[:spare], parts[spare:]
		default:
			share, parts = parts[:1], parts[1:]
		}
		var part any
		switch {
		case isRange(handle):
			part = slices.Clone(share)
		case len(share) == 1:
			part = share[0]
		default:
			return m.fail(at, nil, "the op has %s in its group #%d, and the pattern one", ir.Plural(len(share), noun), i)
		}
		if !m.bind(handle, part) {
			return false
		}
	}
	return true
}

// resultsOf returns what a pdl.result or pdl.results selects from an op, or nil.
func resultsOf(selector, op *ir.Op) any {
	if selector.Is(pdl.Result) {
		i := int(pdl.ResultOp{Op: selector}.Index())
		if i < 0 || i >= op.NumResults() {
			return nil
		}
		return op.Result(i)
	}
	group, selectsGroup := pdl.ResultsOp{Op: selector}.Group()
	switch {
	case !selectsGroup:
		return append([]*ir.Value{}, op.Results()...)
	case group < 0 || group >= len(op.Def.Results):
		return nil
	case selector.Type() == pdl.ValueRange:
		return append([]*ir.Value{}, op.ResultGroup(group)...)
	case len(op.ResultGroup(group)) == 1:
		return op.ResultGroup(group)[0]
	}
	return nil
}

// eval returns what a handle stands for, if that is known yet.
func (m *match) eval(handle *ir.Value) any {
	if part := m.bound[handle]; part != nil {
		return part
	}
	switch op := handle.Op(); op.Def {
	case pdl.Attribute:
		return pdl.AttributeOp{Op: op}.Value()
	case pdl.Type:
		return pdl.TypeOp{Op: op}.Constant()
	case pdl.Types:
		if types := (pdl.TypesOp{Op: op}).Constant(); types != nil {
			return types
		}
	case pdl.Result, pdl.Results:
		if parent, ok := m.eval(op.Operand(0)).(*ir.Op); ok {
			return resultsOf(op, parent)
		}
	}
	return nil
}

// complete goes through the pattern from one of its ops on. It finds the ops
// that the root does not lead to among the users of bound values, and checks constraints.
func (m *match) complete(at *ir.Op) bool {
	for ; !at.Is(pdl.Rewrite); at = at.Next() {
		switch {
		case at.Is(pdl.Operation) && m.bound[at.Result(0)] == nil && m.candidates(at) != nil:
			for _, user := range m.candidates(at) {
				saved := maps.Clone(m.bound)
				if m.bind(at.Result(0), user) && m.complete(m.source.Body().First()) {
					return true
				}
				m.bound = saved
			}
			return false
		case at.Is(pdl.Constraint) && m.knows(at.Operands()) && !m.constrain(at):
			return false
		}
	}
	for op := range m.source.Body().Ops() {
		if op.NumResults() > 0 && !m.knows(op.Results()) && (op.Is(pdl.Operation) || !op.Unused()) {
			return m.fail(op, nil, "nothing in the IR stands for this part")
		}
	}
	return true
}

func (m *match) knows(handles []*ir.Value) bool {
	return !slices.ContainsFunc(handles, func(handle *ir.Value) bool { return m.eval(handle) == nil })
}

// candidates returns the users of a bound operand of a pdl.operation.
func (m *match) candidates(at *ir.Op) []*ir.Op {
	for _, handle := range (pdl.OperationOp{Op: at}).OperandHandles() {
		if part := m.eval(handle); part != nil && len(flatten[*ir.Value](part)) > 0 {
			return flatten[*ir.Value](part)[0].Users()
		}
	}
	return nil
}

func (m *match) constrain(at *ir.Op) bool {
	name, negated := pdl.NativeName(at), pdl.ConstraintOp{Op: at}.IsNegated()
	args := m.evalAll(at.Operands())
	result := m.callNative(at, args)
	if result == nil && !negated {
		return m.fail(at, args[0], "%s does not hold for %v", name, describe{args[0]})
	}
	if result != nil && negated {
		return m.fail(at, args[0], "%s holds for %v", name, describe{args[0]})
	}
	if at.NumResults() == 0 || negated {
		return true
	}
	known := m.bound[at.Result(0)]
	m.bound[at.Result(0)] = result
	if known != nil && !same(known, result) {
		return m.fail(at, known, "%v would have to be %v", describe{known}, describe{result})
	}
	return true
}

func (m *match) evalAll(handles []*ir.Value) []any {
	parts := make([]any, len(handles))
	for i, handle := range handles {
		parts[i] = m.eval(handle)
		if parts[i] == nil {
			m.fault(handle.Op(), "uses something that is not bound, or a result that the op does not have")
		}
	}
	return parts
}
