package bufferize

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/passes"
)

// The analysis is greedy. It keeps the tensors in classes that may share a buffer (classes.go), with one invariant: no
// write in a class spoils a read in it. At first each tensor is alone, as if every use had a copy. Then it takes the
// uses one by one. To let a use work in place is to join the class of its tensor with those of its aliases, and to add
// its write. If that keeps the invariant it is done; if not, the use will get a copy. No decision is ever revised.
//
//	%b = tensor.insert %x into %a[%i]      3. {a} and {b, c} stay apart: this write would spoil the read of %a
//	%c = tensor.insert %y into %b[%j]      2. {b} and {c} become {b, c}
//	%old = tensor.extract %a[%i]           1. a read alone changes no class
//
// So the order matters: uses with a stronger [Claim] come first, and the rest from the bottom up. Functions are analysed
// before their callers, which see only a summary of each (summary.go).

// An Analysis decides which uses of tensors work in place.
type Analysis struct {
	options Options
	models  ir.Table[*Model]
	units   []*ir.Op // what is analysed and rewritten at a time, in order
	symbols ir.Symbols
	order   ir.Dominance
	cycles  control.Cycles

	inPlace   map[*ir.Use]bool
	reasons   map[*ir.Use]*conflict // why a use does not work in place
	classes   map[*ir.Value]*class
	equals    map[*ir.Value]*ir.Value // a union-find forest of values that have the very same buffer
	summaries map[*ir.Op]*summary
	spans     map[*ir.Op]span

	// These remember answers.
	accesses        map[*ir.Use]ir.EffectKind
	readValues      map[*ir.Value]bool
	definitions     map[*ir.Value][]*ir.Value
	readOnlyModules map[*ir.Op]bool
}

// Analyze decides on every use of a tensor within root. It changes nothing.
func Analyze(registry *passes.Registry, root *ir.Op, options Options) (*Analysis, error) {
	a := &Analysis{
		options: options,
		models:  passes.TableOf[*Model](registry),

		inPlace:   map[*ir.Use]bool{},
		reasons:   map[*ir.Use]*conflict{},
		classes:   map[*ir.Value]*class{},
		equals:    map[*ir.Value]*ir.Value{},
		summaries: map[*ir.Op]*summary{},
		spans:     map[*ir.Op]span{},

		accesses:        map[*ir.Use]ir.EffectKind{},
		readValues:      map[*ir.Value]bool{},
		definitions:     map[*ir.Value][]*ir.Value{},
		readOnlyModules: map[*ir.Op]bool{},
	}
	a.units = a.divide(root)
	for _, unit := range a.units {
		if err := a.analyze(unit); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// InPlace reports whether a use of a tensor works on that tensor's own buffer.
func (a *Analysis) InPlace(use *ir.Use) bool { return a.inPlace[use] }

// divide returns the ops of a module, with each function after those that it calls, where recursion allows.
func (a *Analysis) divide(root *ir.Op) (units []*ir.Op) {
	if !root.Has(ir.SymbolTable) || !a.options.Functions {
		return []*ir.Op{root}
	}
	seen := map[*ir.Op]bool{}
	var visit func(unit *ir.Op)
	visit = func(unit *ir.Op) {
		if seen[unit] {
			return
		}
		seen[unit] = true
		for op := range unit.Walk() {
			callee := a.callee(op)
			if callee != nil && callee.Parent() == root && hasTensors(op) {
				visit(callee)
			}
		}
		units = append(units, unit)
	}
	for op := range root.Body().Ops() {
		visit(op)
	}
	return units
}

// skips reports whether the code around op is not analysed, and so copies before every write.
func (a *Analysis) skips(op *ir.Op) bool {
	if a.options.CopyBeforeWrite || len(a.options.Unanalyzed) == 0 {
		return a.options.CopyBeforeWrite
	}
	function := op
	if !ir.Implements[ir.Callable](op.Def) {
		function = cmp.Or(op.Enclosing(ir.IsolatedFromAbove), op)
	}
	return slices.Contains(a.options.Unanalyzed, function.SymbolName())
}

// analyze decides on every use of a tensor within unit.
func (a *Analysis) analyze(unit *ir.Op) error {
	var ops []*ir.Op
	ir.WalkPost(unit, func(op *ir.Op) {
		if hasTensors(op) && !a.skips(op) {
			ops = append(ops, op)
		}
	})
	if len(ops) == 0 {
		return nil
	}
	a.number(unit, false)
	for _, op := range ops {
		a.joinAliases(op)
	}
	if err := a.decide(ops); err != nil {
		return err
	}
	for _, op := range ops {
		a.findEquals(op)
	}
	for _, op := range ops {
		model := a.model(op)
		if model == nil || model.Check == nil {
			continue
		}
		if err := model.Check(a, op); err != nil {
			return err
		}
	}
	return nil
}

// joinAliases puts into one class all that may share the buffer of one operand. A copy would not part them: they
// would share the copy. No class has a write yet, so this can't lead to a conflict.
func (a *Analysis) joinAliases(op *ir.Op) {
	for _, use := range tensorUses(op) {
		if aliases := a.aliases(use); len(aliases) > 1 {
			a.merge(a.addClasses(nil, aliases))
		}
	}
}

// decide gives each operand of the ops its chance to work in place, the strongest claims first.
func (a *Analysis) decide(ops []*ir.Op) error {
	for _, op := range ops {
		if err := a.pin(op); err != nil {
			return err
		}
	}
	for _, op := range ops {
		if a.claimOf(op) == Early {
			a.tryOperands(op)
		}
	}
	inTurn := slices.Backward(ops)
	if a.options.TopDown {
		inTurn = slices.All(ops)
	}
	for _, op := range inTurn {
		a.tryOperands(op)
	}
	return nil
}

func (a *Analysis) claimOf(op *ir.Op) Claim {
	if model := a.model(op); model != nil {
		return model.Claim
	}
	return Ordinary
}

// pin puts in place the operands that have no choice.
func (a *Analysis) pin(op *ir.Op) error {
	border, isFromBuffer := ir.As[bufferization.ToTensorOp](op)
	if isFromBuffer && !border.Restrict() && !op.Unused() && a.model(op) != nil {
		return op.Errorf("needs 'restrict': without it, the analysis can't know which other tensors share this buffer")
	}
	if a.claimOf(op) != Pinned {
		return nil
	}
	for _, use := range tensorUses(op) {
		a.tryInPlace(use)
		if !a.inPlace[use] {
			return op.Errorf("must use the buffer of operand #%d itself, but %v", use.Index(), a.reasons[use])
		}
	}
	return nil
}

func (a *Analysis) tryOperands(op *ir.Op) {
	for _, use := range tensorUses(op) {
		if !a.inPlace[use] {
			a.tryInPlace(use)
		}
	}
}

// tryInPlace lets a use work in place, unless that leads to a conflict.
func (a *Analysis) tryInPlace(use *ir.Use) {
	classes := a.addClasses([]*class{a.class(use.Value())}, a.aliases(use))
	// The write starts as a class of its own, so that it is compared with all the others.
	if a.writes(use) {
		classes = append(classes, a.classOfWrite(use))
	}
	if found := a.findConflict(classes); found != nil {
		a.reasons[use] = found
		return
	}
	a.inPlace[use] = true
	a.merge(classes)
}
