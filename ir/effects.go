package ir

import "slices"

// Passes ask two separate things before they move or erase an op. Its effects are what it does to memory. Whether it is
// speculatable is whether it can trap or run for ever: arith.divsi has no effect, yet must not be hoisted past the test
// that guards it. An op that declares nothing is taken to do anything.

// EffectKind is a set of things that an op does to memory.
type EffectKind uint8

// The effects.
const (
	Read EffectKind = 1 << iota
	Write
	Allocate
	Free
)

// An Effect is what an op does to the memory of one value, or of any if On is nil.
type Effect struct {
	Kind EffectKind
	On   *Value
}

// An Effector lists its effects itself, where its params can't declare them.
type Effector interface{ Effects() []Effect }

// A Speculator says for itself whether it can run where it would not have
// without trapping or looping. If it has the trait RecursiveSpeculatable, the
// ops in its regions must agree.
type Speculator interface{ Speculatable() bool }

// AppendOwnEffects appends the op's effects, without those of nested ops.
// known is false if the op may do anything.
func (op *Op) AppendOwnEffects(list []Effect) (_ []Effect, known bool) {
	def := op.Def
	if def.Traits&NoMemoryEffect != 0 {
		return list, true
	}
	if effector, ok := As[Effector](op); ok {
		return append(list, effector.Effects()...), true
	}
	add := func(params []Param, group func(int) []*Value) {
		for i := range params {
			if kind := params[i].Effect; kind != 0 {
				for _, v := range group(i) {
					list = append(list, Effect{kind, v})
				}
			}
		}
	}
	add(def.Inputs, op.InputGroup)
	add(def.Results, op.ResultGroup)
	return list, def.declaresEffects || def.Traits&RecursiveEffects != 0
}

// AllEffects reports whether the effects of op, with those that it has through
// its regions, are known and all satisfy allow.
func AllEffects(op *Op, allow func(by *Op, effect Effect) bool) bool {
	if op.Def.Traits&NoMemoryEffect != 0 {
		return true
	}
	var buffer [4]Effect
	effects, known := op.AppendOwnEffects(buffer[:0])
	if !known {
		return false
	}
	for _, effect := range effects {
		if !allow(op, effect) {
			return false
		}
	}
	return !op.Has(RecursiveEffects) || allNested(op, func(nested *Op) bool { return AllEffects(nested, allow) })
}

func allNested(op *Op, holds func(*Op) bool) bool {
	for _, region := range op.Regions() {
		for nested := range region.Ops() {
			if !holds(nested) {
				return false
			}
		}
	}
	return true
}

// HasOnlyEffects reports whether the op is known to do nothing but the given kinds.
func HasOnlyEffects(op *Op, kinds EffectKind) bool {
	return AllEffects(op, func(_ *Op, effect Effect) bool { return effect.Kind&^kinds == 0 })
}

// IsEffectFree reports whether the op is known to have no effect.
func IsEffectFree(op *Op) bool { return HasOnlyEffects(op, 0) }

// IsSpeculatable reports whether the op can run where it would not have
// without trapping or looping. It says nothing of effects.
func IsSpeculatable(op *Op) bool {
	pairsElements := op.Has(Elementwise) && op.NumOperands() > 1
	if (op.Has(ChecksSizes) || pairsElements) && !hasStaticSizes(op) {
		return false
	}
	if op.Has(AlwaysSpeculatable) {
		return true
	}
	speculator, decides := As[Speculator](op)
	if decides && !speculator.Speculatable() {
		return false
	}
	if op.Has(RecursiveSpeculatable) {
		return allNested(op, IsSpeculatable)
	}
	return decides || op.Has(ChecksSizes)
}

func hasStaticSizes(op *Op) bool {
	isDynamic := func(v *Value) bool {
		tensor, ok := v.typ.(*TensorType)
		return ok && !tensor.IsStatic()
	}
	return !slices.ContainsFunc(op.Operands(), isDynamic) && !slices.ContainsFunc(op.Results(), isDynamic)
}

// IsPinned reports whether the op would mean something else under another parent. It must
// not be moved to one, and a twin under another parent can't stand for it.
func IsPinned(op *Op) bool {
	return op.Has(ReadsParent) || op.Parent() != nil && op.Parent().Has(AltersBody)
}

// IsPure reports whether the op has no effect and is speculatable.
func IsPure(op *Op) bool { return IsEffectFree(op) && IsSpeculatable(op) }

// IsRemovable reports whether the op could go if its results were unused: it
// only reads, or allocates what it returns.
func IsRemovable(op *Op) bool {
	return op.Def.Traits&(Terminator|Symbol|Unregistered) == 0 && AllEffects(op, isUnobservable)
}

func isUnobservable(by *Op, effect Effect) bool {
	allocates := effect.Kind&Allocate != 0 && effect.On != nil && effect.On.op == by
	return allocates || effect.Kind == Read
}

// IsDead reports whether the op is unused and removable.
func IsDead(op *Op) bool { return op.Unused() && IsRemovable(op) }
