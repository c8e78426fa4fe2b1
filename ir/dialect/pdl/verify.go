package pdl

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/fn"
)

func (op Op) Verify() error {
	creates := op.Parent().Is(Rewrite)
	switch {
	case op.Is(Attribute) && op.HasAttr("value") && op.NumOperands() > 0:
		return op.Errorf("may have a type or a value, but not both")
	case op.Is(Attribute) && creates && !op.HasAttr("value"):
		return op.Errorf("needs a value within a rewrite")
	case op.Is(Constraint) && op.NumOperands() == 0, op.Is(Native) && op.NumOperands()+op.NumResults() == 0:
		return op.Errorf("needs something to work on")
	case op.Is(Constraint) && slices.Contains(ir.TypesOf(op.Results()), OperationType):
		return op.Errorf("can't return an op")
	case op.Is(Replace) && op.Input("operation") != nil && len(op.Inputs("values")) > 0:
		return op.Errorf("replaces by an op or by values, but not by both")
	case op.Is(Results) && !op.HasAttr("index") && op.Type() == ValueType:
		return op.Errorf("gives a range unless it has an index")
	case op.Is(Range) && slices.ContainsFunc(op.Operands(), op.isForeign):
		return op.Errorf("joins handles of different kinds")
	case op.Is(Rewrite) && op.HasAttr("name") != op.Region(0).Empty():
		return op.Errorf("needs either a body or the name of a native rewrite")
	case op.Is(Rewrite) && !op.HasAttr("name") && len(op.Inputs("args")) > 0:
		return op.Errorf("takes arguments only for a native rewrite")
	case op.Is(Operation) && len(op.ArrayAttr("attributeValueNames")) != len(op.Inputs("attributes")):
		return op.Errorf("needs one name for each attribute")
	case op.Is(Operation) && creates:
		return op.verifyCreation()
	case !creates && op.isVariable() && !isBound(op.Op):
		return op.Errorf("is never bound: no op of the match uses it")
	}
	return nil
}

// isForeign reports whether a handle is of another kind than the range that the op makes.
func (op Op) isForeign(v *ir.Value) bool { return RangeOf(v.Type()) != op.Type() }

func (op Op) isVariable() bool {
	constant := op.HasAttr("value") || op.HasAttr("constantType") || op.HasAttr("constantTypes")
	variables := []*ir.OpDef{Attribute, Operand, Operands, Operation, Type, Types}
	return op.Parent().Is(Pattern) && !constant && slices.Contains(variables, op.Def)
}

func isBound(op *ir.Op) bool {
	return slices.ContainsFunc(op.Result(0).Users(), func(user *ir.Op) bool {
		return !user.Is(Result) && !user.Is(Results) || isBound(user)
	})
}

// Replaced returns the handle of the op that a created op replaces, or nil.
func Replaced(created *ir.Op) *ir.Value {
	for use := range created.Result(0).Uses() {
		if use.Op.Is(Replace) && use.Index() == 1 {
			return use.Op.Operand(0)
		}
	}
	return nil
}

func (op Op) verifyCreation() error {
	name := op.StringAttr("opName")
	if name == "" {
		return op.Errorf("needs a name within a rewrite")
	}
	// A dialect can't know the others' ops, so only these two are checked before the pattern runs.
	def := ir.Registry{builtin.Dialect, fn.Dialect}.Op(name)
	if def == nil || Replaced(op.Op) != nil || ir.Implements[ir.TypeInferrer](def) {
		return nil
	}
	needsResults := slices.ContainsFunc(def.Results, func(p ir.Param) bool { return p.Arity == ir.One })
	if needsResults && len(op.Inputs("types")) == 0 {
		return op.Errorf("needs result types, since those of '%s' can't be inferred", name)
	}
	for _, t := range op.Inputs("types") {
		source := t.Op()
		if (source.Is(Type) || source.Is(Types)) && source.Parent().Is(Rewrite) && len(source.Attrs()) == 0 {
			return op.Errorf("has a result type that nothing determines")
		}
	}
	return nil
}

func (op Op) VerifyRegions() error {
	if !op.Is(Pattern) {
		return nil
	}
	body := op.Body()
	if !body.Last().Is(Rewrite) {
		return op.Errorf("must end in a pdl.rewrite")
	}
	for nested := range op.Region(0).Walk() {
		if nested.Def.Dialect() != op.Def.Dialect() {
			return ir.WithNote(op.Errorf("may hold only ops of the pdl dialect"), nested.Loc, "this is '%s'",
				nested.Name())
		}
	}
	if !slices.ContainsFunc(slices.Collect(body.Ops()), func(nested *ir.Op) bool { return nested.Is(Operation) }) {
		return op.Errorf("matches no op")
	}
	return op.verifyConnected()
}

// verifyConnected checks that each part of the match that the rewrite uses can be reached from every other.
func (op Op) verifyConnected() error {
	body, reached := op.Body(), map[*ir.Op]bool{}
	parts := []*ir.OpDef{Operand, Operands, Operation, Result, Results}
	isPart := func(part *ir.Op) bool { return part != nil && part.Block() == body && slices.Contains(parts, part.Def) }
	var visit func(part *ir.Op)
	visit = func(part *ir.Op) {
		if isPart(part) && !reached[part] {
			reached[part] = true
			for _, operand := range part.Operands() {
				visit(operand.Op())
			}
			for _, user := range part.Result(0).Users() {
				visit(user)
			}
		}
	}
	for part := range body.Ops() {
		if !isPart(part) || !slices.ContainsFunc(part.Result(0).Users(), body.Last().Contains) {
			continue
		}
		if len(reached) > 0 && !reached[part] {
			return ir.WithNote(op.Errorf("matches parts that nothing connects"), part.Loc, "this one stands apart")
		}
		visit(part)
	}
	return nil
}
