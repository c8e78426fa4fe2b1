package pdl

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/fn"
)

func (op AttributeOp) Verify() error {
	switch isConstant := op.HasAttr("value"); {
	case isConstant && op.NumOperands() > 0:
		return op.Errorf("may have a type or a value, but not both")
	case isConstant:
		return nil
	case op.Parent().Is(Rewrite):
		return op.Errorf("needs a value within a rewrite")
	}
	return verifyBound(op.Op)
}

func (op OperandOp) Verify() error { return verifyBound(op.Op) }

func (op TypeOp) Verify() error {
	if op.Constant() != nil {
		return nil
	}
	return verifyBound(op.Op)
}

func (op TypesOp) Verify() error {
	if op.Constant() != nil {
		return nil
	}
	return verifyBound(op.Op)
}

func (op OperationOp) Verify() error {
	if len(op.AttributeValueNames()) != len(op.Attributes()) {
		return op.Errorf("needs one name for each attribute")
	}
	if op.Parent().Is(Rewrite) {
		return op.verifyCreation()
	}
	return verifyBound(op.Op)
}

func (op ResultsOp) Verify() error {
	if _, isGroup := op.Group(); !isGroup && op.Type() == ValueType {
		return op.Errorf("gives a range unless it has an index")
	}
	return nil
}

func (op RangeOp) Verify() error {
	for _, part := range op.Operands() {
		if RangeOf(part.Type()) != op.Type() {
			return op.Errorf("joins handles of different kinds")
		}
	}
	return nil
}

func (op ConstraintOp) Verify() error {
	if op.NumOperands() == 0 {
		return op.Errorf("needs something to work on")
	}
	if slices.Contains(ir.TypesOf(op.Results()), OperationType) {
		return op.Errorf("can't return an op")
	}
	return nil
}

func (op NativeOp) Verify() error {
	if op.NumOperands()+op.NumResults() == 0 {
		return op.Errorf("needs something to work on")
	}
	return nil
}

func (op ReplaceOp) Verify() error {
	if op.Operation() != nil && len(op.Values()) > 0 {
		return op.Errorf("replaces by an op or by values, but not by both")
	}
	return nil
}

func (op RewriteOp) Verify() error {
	isNative, hasBody := op.HasAttr("name"), !op.Region(0).Empty()
	if isNative == hasBody {
		return op.Errorf("needs either a body or the name of a native rewrite")
	}
	if !isNative && len(op.Args()) > 0 {
		return op.Errorf("takes arguments only for a native rewrite")
	}
	return nil
}

// verifyBound checks that matching will give a variable its meaning.
func verifyBound(variable *ir.Op) error {
	if variable.Parent().Is(Pattern) && !isBound(variable) {
		return variable.Errorf("is never bound: no op of the match uses it")
	}
	return nil
}

// isBound reports whether something uses a handle. To select a result of it counts only if that is used in turn.
func isBound(op *ir.Op) bool {
	return slices.ContainsFunc(op.Result(0).Users(), func(user *ir.Op) bool {
		selects := user.Is(Result) || user.Is(Results)
		return !selects || isBound(user)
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

func (op OperationOp) verifyCreation() error {
	name := op.OpName()
	if name == "" {
		return op.Errorf("needs a name within a rewrite")
	}
	// A dialect can't know the others' ops, so only these two are checked before the pattern runs.
	def := ir.Registry{builtin.Dialect, fn.Dialect}.Op(name)
	if def == nil || Replaced(op.Op) != nil || ir.Implements[ir.TypeInferrer](def) {
		return nil
	}
	needsResults := slices.ContainsFunc(def.Results, func(p ir.Param) bool { return p.Arity == ir.One })
	if needsResults && len(op.Types()) == 0 {
		return op.Errorf("needs result types, since those of '%s' can't be inferred", name)
	}
	for _, t := range op.Types() {
		source := t.Op()
		isVariable := (source.Is(Type) || source.Is(Types)) && len(source.Attrs()) == 0
		if isVariable && source.Parent().Is(Rewrite) {
			return op.Errorf("has a result type that nothing determines")
		}
	}
	return nil
}

func (op PatternOp) VerifyRegions() error {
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
func (op PatternOp) verifyConnected() error {
	body := op.Body()
	reached := map[*ir.Op]bool{}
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
