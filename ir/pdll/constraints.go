package pdll

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/syntax"
)

// constraints reads one constraint or a list in brackets, and applies it to a
// term. Given the zero term, it makes a variable that the match will bind.
func (c *compiler) constraints(t term) term {
	if !c.Peek("[") {
		return c.constraint(t)
	}
	c.List("[", "]", func() { t = c.constraint(t) })
	return t
}

var variableOps = map[string]*ir.OpDef{
	"Attr": pdl.Attribute, "Type": pdl.Type, "TypeRange": pdl.Types, "Value": pdl.Operand, "ValueRange": pdl.Operands,
}

func (c *compiler) constraint(t term) term {
	pos := c.Pos()
	if c.Peek("Constraint") {
		return c.satisfy(pos, c.declaration().function, t)
	}
	name := c.Keyword()
	if t.handle == nil && t.elems == nil && c.rewriting {
		c.FailAt(pos, "a rewrite can't match anything new, so this needs a value")
	}
	switch def, native := variableOps[name], c.helpers[name]; {
	case def != nil:
		return c.variable(pos, def, t)
	case name == "Op":
		return c.opConstraint(pos, t)
	case c.scope[name].function != nil:
		return c.satisfy(pos, c.scope[name].function, t)
	case native != nil && len(native.params) == 1:
		t = c.fresh(pos, native.params[0], t)
		c.applyNative(pos, name, false, []term{t})
		return t
	}
	// MLIR's definitions name the builtin types in capitals: I32, F64, Index.
	named, err := syntax.ParseWith(strings.ToLower(name), c.options, (*syntax.Parser).Type)
	if err != nil || t.handle != nil {
		c.FailAt(pos, "%s", c.helpers.unknown(name))
	}
	return c.constantType(pos, named)
}

// opConstraint applies Op, perhaps with a name in angle brackets.
func (c *compiler) opConstraint(pos int, t term) term {
	var name string
	if c.Peek("<") {
		name = c.opName()
	}
	if t.handle == nil {
		return c.operationOf(pos, operationParts{name: name})
	}
	handle := c.convert(pos, t, pdl.OperationType)
	op, isDescribed := pdl.OperationOp{Op: handle.Op()}, handle.IsResultOf(pdl.Operation)
	switch {
	case name == "":
	case !isDescribed:
		c.FailAt(pos, "this op comes from a helper, so only a helper can test its name")
	case op.OpName() == "" && !c.rewriting:
		op.SetOpName(name)
	case op.OpName() != name:
		c.FailAt(pos, "this op is not %q", name)
	}
	return t
}

// variable applies Value, Attr and the like, each perhaps with a type in angle brackets.
func (c *compiler) variable(pos int, def *ir.OpDef, t term) term {
	var typed []*ir.Value
	if len(def.Inputs) > 0 && c.Accept("<") {
		typed = []*ir.Value{c.operandOf(def.Inputs[0].Type.Exactly)}
		c.Expect(">")
	}
	kind := def.Results[0].Type.Exactly
	switch {
	case t.elems != nil && c.rewriting:
		return c.value(pos, pdl.Range, ir.State{Operands: c.handles(pos, t, kind), Types: []ir.Type{kind}})
	case t.handle == nil && t.elems == nil:
		return c.value(pos, def, ir.State{Operands: typed})
	}
	t = term{handle: c.convert(pos, t, kind)}
	if typed != nil && !c.rewriting {
		c.applyNative(pos, HasType.Name, false, []term{t, {handle: typed[0]}})
	}
	return t
}

// fresh returns t, or a new variable of a kind if t is the zero term.
func (c *compiler) fresh(pos int, kind ir.Type, t term) term {
	switch {
	case t.handle != nil:
		return t
	case kind == pdl.OperationType:
		return c.operationOf(pos, operationParts{})
	}
	return c.value(pos, variableOps[kindNames[kind]], ir.State{})
}

// satisfy applies a user's constraint of one parameter, which says what kind a new variable is.
func (c *compiler) satisfy(pos int, f *function, t term) term {
	if f == nil {
		c.FailAt(pos, "this constraint needs a body")
	}
	if t.handle == nil {
		resume, outer := c.Pos(), c.scope
		c.Resume(f.params)
		c.Expect("(")
		c.Keyword()
		c.Expect(":")
		c.scope = f.scope
		t = c.constraints(term{})
		c.scope = outer
		c.Resume(resume)
	}
	c.call(pos, f, []term{t})
	return t
}
