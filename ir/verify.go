package ir

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// The verifier walks from the outside in, so that each check can rely on those before it:
//
//   1. the op by itself, against its definition (verify_op.go), and the attributes that dialects own;
//   2. its blocks: that each operand is in scope, each nested op in turn, and that the block ends in a terminator;
//   3. what needs valid regions: the op's [RegionVerifier], and the values that flow between regions;
//   4. in a symbol table, the references to symbols, since only then are their targets known to be valid.
//
// An isolated op shares no value with the rest, so each gets a verifier of its own, and they run in parallel.

// Verify checks root and all that is nested in it. It reports the first fault
// of each isolated op, and checks those in parallel. It does not resolve
// symbols in tables outside root. The given dialects check the attributes that are named after them.
func Verify(root *Op, dialects ...*Dialect) error {
	var v verifier
	for _, d := range dialects {
		if d.VerifyAttr != nil {
			v.attrOwners = append(v.attrOwners, d)
		}
	}
	return v.isolated(root)
}

// A verifier checks one isolated op.
type verifier struct {
	attrOwners  []*Dialect // those that check attributes
	dominance   Dominance
	symbolUsers []*Op // whose symbol table is still to be checked
	// badUse is the first use that its definition does not dominate. Other
	// faults come first, since they are often its cause.
	badUse error
}

func (v *verifier) isolated(op *Op) error { return cmp.Or(v.op(op), v.badUse) }

func (v *verifier) op(op *Op) error {
	if err := VerifyOp(op); err != nil {
		return err
	}
	if err := v.dialectAttrs(op); err != nil {
		return err
	}
	if op.Def.View != nil && Is[SymbolUser](op.Def.View(op)) {
		v.symbolUsers = append(v.symbolUsers, op)
	}
	if len(op.Regions()) == 0 {
		return nil
	}
	outerUsers := len(v.symbolUsers)
	var isolated []*Op
	for _, region := range op.Regions() {
		if entry := region.first; entry != nil && entry.HasPredecessors() {
			return op.Errorf("has a region whose entry block is the target of a branch")
		}
		for block := region.first; block != nil; block = block.next {
			if err := v.block(block, &isolated); err != nil {
				return err
			}
		}
	}
	if err := v.inParallel(isolated); err != nil {
		return err
	}
	if err := verifyAfterRegions(op); err != nil {
		return err
	}
	if !op.Has(SymbolTable) {
		return nil
	}
	users := v.symbolUsers[outerUsers:]
	v.symbolUsers = v.symbolUsers[:outerUsers]
	return verifySymbolUses(op, users)
}

// dialectAttrs lets each dialect check its attributes on an op, and on a function's arguments and results.
func (v *verifier) dialectAttrs(op *Op) error {
	if op.rare == nil || v.attrOwners == nil {
		return nil
	}
	err := v.dictionary(op, op.Discardable())
	if op.Has(Symbol) && Implements[Callable](op.Def) {
		for _, dict := range slices.Concat(op.ArrayAttr(ArgAttrs), op.ArrayAttr(ResultAttrs)) {
			err = cmp.Or(err, v.dictionary(op, dict.(*DictAttr)))
		}
	}
	return err
}

func (v *verifier) dictionary(op *Op, dict *DictAttr) (err error) {
	defer catchPanic(op, &err)
	for _, attr := range dict.Entries() {
		prefix, _, _ := strings.Cut(attr.Name, ".")
		if owner := Registry(v.attrOwners).Dialect(prefix); owner != nil && prefix != attr.Name {
			if err := owner.VerifyAttr(op, attr); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *verifier) inParallel(ops []*Op) error {
	if len(ops) == 0 {
		return nil
	}
	faults, users := make([]error, len(ops)), make([][]*Op, len(ops))
	Parallel(Workers(len(ops)), len(ops), func(_, i int) {
		nested := verifier{attrOwners: v.attrOwners}
		faults[i], users[i] = nested.isolated(ops[i]), nested.symbolUsers
	})
	v.symbolUsers = append(v.symbolUsers, slices.Concat(users...)...)
	return errors.Join(faults...)
}

func verifySymbolUses(table *Op, users []*Op) error {
	var symbols Symbols
	if err := verifySymbolTable(table, &symbols); err != nil {
		return err
	}
	for _, op := range users {
		if err := verifySymbolUser(op, &symbols); err != nil {
			return err
		}
	}
	return nil
}

func verifySymbolUser(op *Op, symbols *Symbols) (err error) {
	defer catchPanic(op, &err)
	user, _ := As[SymbolUser](op)
	return user.VerifySymbols(symbols)
}

func (v *verifier) block(b *Block, isolated *[]*Op) error {
	for op := b.first; op != nil; op = op.next {
		if op.next != nil && op.NumSuccessors() > 0 {
			return op.Errorf("branches, so it must be the last op of its block")
		}
		if err := v.uses(op); err != nil {
			return err
		}
		if op.Has(IsolatedFromAbove) && len(op.Regions()) > 0 {
			*isolated = append(*isolated, op)
		} else if err := v.op(op); err != nil {
			return err
		}
	}
	return verifyBlockEnd(b)
}

func verifyBlockEnd(b *Block) error {
	parent, last := b.Parent(), b.last
	needsTerminator := !b.region.HasOneBlock() || parent.Def.Traits&(NoTerminator|Unregistered) == 0
	switch {
	case last == nil && needsTerminator:
		return parent.Errorf("has an empty block: a block must end in a terminator")
	case last == nil:
		return nil
	case needsTerminator && last.Def.Traits&(Terminator|Unregistered) == 0:
		return last.Errorf("is the last op of its block, but is not a terminator such as a return, yield or branch")
	}
	for successor := range b.Successors() {
		if successor.region != b.region {
			return last.Errorf("branches to a block of another region")
		}
	}
	return nil
}

// uses checks that each operand is in scope and dominates op.
func (v *verifier) uses(op *Op) error {
	for i, operand := range op.Operands() {
		block, user := operand.Block(), op
		// Climb to the op around the use that stands in the value's region.
		for user != nil && user.block != block && user.block.Region() != block.Region() {
			user = user.Parent()
			if user != nil && user.Has(IsolatedFromAbove) && block != nil {
				err := op.Errorf("uses a value from outside '%s', which is isolated from above", user.Name())
				return WithNote(err, operand.Loc(), "the value is defined here")
			}
		}
		dominates := user != nil && v.dominance.precedes(block, operand.op, user)
		if !dominates && v.badUse == nil && v.dominance.Reachable(op.block) {
			err := op.Errorf("uses operand #%d where its definition does not dominate it", i)
			v.badUse = WithNote(err, operand.Loc(), "the value is defined here")
		}
	}
	return nil
}

func verifyAfterRegions(op *Op) (err error) {
	defer catchPanic(op, &err)
	for _, region := range op.Regions() {
		if want := op.Def.Terminator; want != nil && !region.Empty() && !region.last.last.Is(want) {
			err := op.Errorf("must have regions that end in '%s', not '%s'", want.Name, region.last.last.Name())
			return WithNote(err, region.last.last.Loc, "the region ends here")
		}
	}
	if verifier, ok := As[RegionVerifier](op); ok {
		if err := verifier.VerifyRegions(); err != nil {
			return err
		}
	}
	if branch, ok := As[RegionBranch](op); ok {
		return verifyFlows(op, branch)
	}
	return nil
}

func verifyFlows(op *Op, branch RegionBranch) error {
	for _, from := range FlowSources(op) {
		if from.Has(Unregistered) {
			continue
		}
		for _, flow := range branch.Flows(from, nil) {
			passed := from.Operands()[min(flow.First, from.NumOperands()):]
			if from == op {
				passed = passed[:min(len(passed), len(flow.Inputs))]
			}
			if !SameTypes(passed, flow.Inputs) {
				err := op.Errorf("passes on values of types %v where %v are expected",
					TypesOf(passed), TypesOf(flow.Inputs))
				return WithNote(err, from.Loc, "they are passed here")
			}
		}
	}
	return nil
}
