package pdll

import (
	"fmt"
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/rewrite"
)

type pattern struct {
	name     string
	source   *ir.Op
	root     *ir.Value
	dialects ir.Registry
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

func (m *match) bind(handle *ir.Value, part any) bool {
	at := handle.Op()
	if known := m.eval(handle); known != nil {
		return same(known, part) || m.fail(at, part, "%v would have to be %v", describe{part}, describe{known})
	}
	m.bound[handle] = part
	switch at.Def {
	case pdl.Operation:
		return m.bindOp(at, part.(*ir.Op))
	case pdl.Result, pdl.Results:
		first := flatten[*ir.Value](part)
		if len(first) == 0 || first[0].Op() == nil {
			return m.fail(at, part, "%v is not the result of an op", describe{part})
		}
		if !m.bind(at.Operand(0), first[0].Op()) {
			m.failure.culprit = first[0]
			return false
		}
		own := resultsOf(at, first[0].Op())
		return own != nil && same(own, part) || m.fail(at, part, "%v is another result of that op", describe{part})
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

func (m *match) bindOp(at, op *ir.Op) bool {
	if name := at.StringAttr("opName"); name != "" && name != op.Name() {
		return m.fail(at, nil, "%v is not '%s'", describe{op}, name)
	}
	for i, handle := range at.Inputs("attributes") {
		name := at.ArrayAttr("attributeValueNames")[i].(*ir.StringAttr).Value
		if !op.HasAttr(name) {
			return m.fail(at, nil, "%v has no attribute '%s'", describe{op}, name)
		}
		if !m.bind(handle, op.Attr(name)) {
			return false
		}
	}
	resultTypes := func(group int) []ir.Type { return ir.TypesOf(op.ResultGroup(group)) }
	return bindList(m, at, "operand", at.Inputs("operands"), op.Operands(), len(op.Def.Inputs), op.InputGroup) &&
		bindList(m, at, "result", at.Inputs("types"), ir.TypesOf(op.Results()), len(op.Def.Results), resultTypes)
}

func isRange(handle *ir.Value) bool { return handle.Type() == pdl.RangeOf(handle.Type()) }

// bindList shares parts among handles: a range takes what the others leave
// or, if there are several, one of the op's groups.
func bindList[T any](m *match, at *ir.Op, noun string, handles []*ir.Value, parts []T, groups int,
	group func(int) []T) bool {
	ranges := len(slices.DeleteFunc(slices.Clone(handles), func(handle *ir.Value) bool { return !isRange(handle) }))
	spare := len(parts) - (len(handles) - ranges)
	if spare < 0 || spare > 0 && ranges == 0 || ranges > 1 && groups != len(handles) {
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
	i := int(selector.IntAttr("index"))
	switch {
	case selector.Is(pdl.Result) && i >= 0 && i < op.NumResults():
		return op.Result(i)
	case selector.Is(pdl.Result) || selector.HasAttr("index") && (i < 0 || i >= len(op.Def.Results)):
		return nil
	case !selector.HasAttr("index"):
		return append([]*ir.Value{}, op.Results()...)
	case selector.Type() == pdl.ValueRange:
		return append([]*ir.Value{}, op.ResultGroup(i)...)
	case len(op.ResultGroup(i)) == 1:
		return op.ResultGroup(i)[0]
	}
	return nil
}

// eval returns what a handle stands for, if that is known yet.
func (m *match) eval(handle *ir.Value) any {
	if part := m.bound[handle]; part != nil {
		return part
	}
	switch op := handle.Op(); {
	case op.Is(pdl.Attribute) && op.HasAttr("value"):
		return op.Attr("value")
	case op.HasAttr("constantType"):
		return op.TypeAttr("constantType")
	case op.HasAttr("constantTypes"):
		types := []ir.Type{}
		for _, t := range op.ArrayAttr("constantTypes") {
			types = append(types, t.(*ir.TypeAttr).Value)
		}
		return types
	case op.Is(pdl.Result) || op.Is(pdl.Results):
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
	for _, handle := range at.Inputs("operands") {
		if part := m.eval(handle); part != nil && len(flatten[*ir.Value](part)) > 0 {
			return flatten[*ir.Value](part)[0].Users()
		}
	}
	return nil
}

func (m *match) constrain(at *ir.Op) bool {
	name, args := at.StringAttr("name"), m.evalAll(at.Operands())
	result, negated := m.callNative(at, args), at.IntAttr("isNegated") != 0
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
		if parts[i] = m.eval(handle); parts[i] == nil {
			m.fault(handle.Op(), "uses something that is not bound, or a result that the op does not have")
		}
	}
	return parts
}
