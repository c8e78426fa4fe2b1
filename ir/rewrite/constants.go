package rewrite

import "github.com/irscope/irscope/ir"

// A constantPool keeps one op for each constant of an isolated region, at its start.
type constantPool struct {
	entry *ir.Block
	ops   map[constantKey]*ir.Op
}

type constantKey struct {
	dialect *ir.Dialect
	value   ir.Attr
	t       ir.Type
}

func keyOf(constant *ir.Op) constantKey {
	return constantKey{constant.Def.Dialect(), ir.ConstantOf(constant.Result(0)), constant.Type()}
}

// within returns the pool for a region, given that of the region around it, which may be nil.
func (p *constantPool) within(region *ir.Region) *constantPool {
	if p == nil || region.Parent().Def.Traits&(ir.IsolatedFromAbove|ir.Unregistered) != 0 {
		return &constantPool{entry: region.Entry()}
	}
	return p
}

// adopt merges a constant with its twin or else hoists it, and reports whether it is still there.
func (p *constantPool) adopt(rw *Rewriter, op *ir.Op) bool {
	key := keyOf(op)
	if twin := p.ops[key]; twin != nil {
		merged := rw.Try("merge-constant", op, func() bool { return rw.ReplaceWith(op, twin) })
		return !merged
	}
	if !p.isInPlace(op) {
		hoisted := rw.Try("hoist-constant", op, func() bool { return rw.Move(op, ir.AtStart(p.entry)) })
		if !hoisted {
			return true // it may not dominate its twins, so it can't stand for them
		}
	}
	if p.ops == nil {
		p.ops = map[constantKey]*ir.Op{}
	}
	p.ops[key] = op
	return true
}

// isInPlace reports whether only the pool's own constants come before op.
func (p *constantPool) isInPlace(op *ir.Op) bool {
	if op.Block() != p.entry {
		return false
	}
	previous := op.Prev()
	return previous == nil || previous.Has(ir.ConstantLike) && p.ops[keyOf(previous)] == previous
}
