package rewrite

import (
	"fmt"

	"github.com/irscope/irscope/ir"
)

// AttemptKind says what sort of rewrite is tried.
type AttemptKind uint8

// The kinds of attempt.
const (
	ByPattern AttemptKind = iota
	ByFold
	ByPass // a step of a plain pass, or a driver's own tidying
)

func (k AttemptKind) String() string { return [...]string{"pattern", "fold", "step"}[k] }

// An Attempt is one try at rewriting an op.
type Attempt struct {
	Kind AttemptKind
	Name string
	Op   *ir.Op
	By   *Rewriter
	// Depth is how many rewrites of a conversion wait for this one: the op is
	// one that the last of them made.
	Depth int
}

// String names the attempt, as in "pattern 'add-of-add' of 'arith.addi'".
func (a Attempt) String() string {
	if a.Kind == ByFold {
		return fmt.Sprintf("a fold of '%s'", a.Op.Name())
	}
	return fmt.Sprintf("%v '%s' of '%s'", a.Kind, a.Name, a.Op.Name())
}

// A Tracer follows attempts. Between Begin and End, the rewriter's listener
// hears the attempt's changes. The attempts of a plain pass may nest.
type Tracer interface {
	Begin(Attempt)
	// Decline gives a reason, and the value at fault if there is one.
	Decline(reason string, culprit *ir.Value)
	// End closes the attempt. If it applied, the IR is as it left it.
	End(applied bool)
	// Undo says that a conversion has taken back the last count rewrites.
	Undo(count int, reason string)
}

// Try runs one named step of a pass on an op, as a rewrite that can be traced,
// switched off and blamed. New ops go before op, with its location. rewrite
// reports whether it changed anything.
func (rw *Rewriter) Try(name string, op *ir.Op, rewrite func() bool) bool {
	outer, ok := rw.begin(Attempt{Kind: ByPass, Name: name, Op: op})
	if !ok {
		return false
	}
	return rw.end(outer, rewrite())
}

// Apply tries one pattern on an op.
func (rw *Rewriter) Apply(pattern *Pattern, op *ir.Op) bool {
	outer, ok := rw.begin(Attempt{Kind: ByPattern, Name: pattern.Name, Op: op})
	if !ok {
		return false
	}
	return rw.end(outer, pattern.Apply(rw, op))
}

// An interrupted holds what an attempt must put back when it ends, since it may be nested in another.
type interrupted struct {
	origin  ir.Origin
	ongoing Attempt
}

func (rw *Rewriter) begin(attempt Attempt) (outer interrupted, allowed bool) {
	attempt.By = rw
	if rw.conversion != nil {
		attempt.Depth = len(rw.conversion.active)
	}
	if rw.Tracer != nil {
		rw.Tracer.Begin(attempt)
	}
	outer = interrupted{rw.Origin, rw.Ongoing}
	if rw.Control != nil && !rw.Control(attempt) {
		rw.Vetoes++
		return outer, rw.end(outer, rw.Decline("the pass's options switch this off here"))
	}
	op := attempt.Op
	rw.Ongoing = attempt
	rw.At, rw.Loc = ir.Before(op), op.Loc
	rw.Origin = ir.Origin{Op: op.ID(), Rewrite: rw.Rewrites + 1}
	return outer, true
}

func (rw *Rewriter) end(outer interrupted, applied bool) bool {
	rw.Origin, rw.Ongoing = outer.origin, outer.ongoing
	if applied {
		rw.Rewrites++
	}
	if rw.Tracer != nil {
		rw.Tracer.End(applied)
	}
	return applied
}

// OnBehalfOf runs build, whose new ops do the work of another op than the one that the attempt is on: a store within
// a loop, say. They get that op's location, and their lineage leads to it.
func (rw *Rewriter) OnBehalfOf(op *ir.Op, build func()) {
	loc, origin := rw.Loc, rw.Origin
	rw.Loc, rw.Origin.Op = op.Loc, op.ID()
	build()
	rw.Loc, rw.Origin = loc, origin
}

// Decline says why an attempt does not apply, and returns false. The reason is
// formatted only if someone is tracing.
func (rw *Rewriter) Decline(format string, args ...any) bool {
	return rw.DeclineAt(nil, format, args...)
}

// DeclineAt is like [Rewriter.Decline], and points at the value that is at fault.
func (rw *Rewriter) DeclineAt(culprit *ir.Value, format string, args ...any) bool {
	if rw.Tracer != nil {
		rw.Tracer.Decline(fmt.Sprintf(format, args...), culprit)
	}
	return false
}

// Fold tries to fold an op, replacing it unless it changes in place.
func (rw *Rewriter) Fold(op *ir.Op) bool {
	foldsByTraits := op.Def.Traits&(ir.Commutative|ir.Idempotent|ir.Involution) != 0
	mayFold := foldsByTraits || op.Def.View != nil
	if !mayFold || op.Has(ir.ConstantLike) {
		return false
	}
	// The exact test is slower, and only keeps a watcher from hearing of folds that do not exist.
	isWatched := rw.Tracer != nil || rw.Control != nil
	if isWatched && !foldsByTraits && !ir.Implements[ir.Folder](op.Def) {
		return false
	}
	outer, ok := rw.begin(Attempt{Kind: ByFold, Name: "fold", Op: op})
	if !ok {
		return false
	}
	return rw.end(outer, rw.fold(op))
}

func (rw *Rewriter) fold(op *ir.Op) bool {
	f := &rw.folding
	if !f.Try(op, &rw.Builder) {
		if f.Mistyped != nil && rw.Tracer != nil {
			return rw.DeclineAt(f.Mistyped, "it offers a value of type %v for a result of type %v", f.Mistyped.Type(), op.Type())
		}
		return rw.Decline("its operands give it nothing to simplify")
	}
	if len(f.Results) == 0 {
		return true
	}
	values := make([]*ir.Value, 0, 4)
	for i, folded := range f.Results {
		if folded.Value == nil {
			folded.Value = rw.Materialize(op, folded.Attr, op.Result(i).Type())
		}
		if folded.Value == nil {
			for j, made := range values {
				if f.Results[j].Value == nil {
					rw.Erase(made.Op())
				}
			}
			return rw.declineConstant(folded.Attr, op.Result(i).Type())
		}
		values = append(values, folded.Value)
	}
	return rw.Replace(op, values...)
}

// declineConstant says why no op could be made for a constant that a fold gave.
func (rw *Rewriter) declineConstant(constant ir.Attr, wanted ir.Type) bool {
	if typed, ok := constant.(interface{ Type() ir.Type }); ok && typed.Type() != wanted {
		return rw.Decline("it offers the constant %v for a result of type %v", constant, wanted)
	}
	return rw.Decline("it is %v, but its dialect has no op for that constant", constant)
}

// EraseIfDead erases an op that is unused and has no effect that matters.
func (rw *Rewriter) EraseIfDead(op *ir.Op) bool {
	if !ir.IsDead(op) {
		return false
	}
	return rw.Try("erase-dead-op", op, func() bool { return rw.Erase(op) })
}
