package abi

import "github.com/irscope/irscope/codegen/mir"

// This file moves pieces to and from the places that a plan gives them.

// count returns how many pieces go to an area.
func (p *plan) count(in area) (n int64) {
	for _, place := range p.places {
		if place.area == in {
			n++
		}
	}
	return n
}

// skipped stands for a register that holds no piece.
const skipped = -1

// order lists the pieces that are not on the stack, as instruction selection wants them: the address for x8 first,
// and the floats for the x87 stack last.
func (p *plan) order() (pieces []int) {
	integers := 0
	for _, in := range [...]area{inAddressRegister, inRegister, onFloatStack} {
		for i, place := range p.places {
			if place.area != in {
				continue
			}
			if in == inRegister && !place.inVector {
				if place.offset > integers {
					pieces = append(pieces, skipped)
				}
				integers = place.offset + 1
			}
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// send returns the values for the registers.
func (l *lowering) send(p *plan, pieces []*mir.Value) (values []*mir.Value) {
	for _, i := range p.order() {
		if i == skipped {
			values = append(values, l.Undef(mir.I64))
		} else {
			values = append(values, reinterpret(l.Builder, p.places[i].registerType(), pieces[i]))
		}
	}
	return values
}

// receive adds a Param or a Result for each register, and returns the pieces. Those on the stack are nil.
func (l *lowering) receive(op mir.Op, p *plan) []*mir.Value {
	pieces := make([]*mir.Value, len(p.places))
	for _, i := range p.order() {
		if i == skipped {
			l.Emit(op, mir.I64, 0)
			continue
		}
		pieces[i] = l.Emit(op, p.places[i].registerType(), 0)
		if p.places[i].area == inAddressRegister {
			pieces[i].Flags |= mir.AddressFirst
		}
	}
	for i, piece := range pieces { // only now, since nothing may come between the registers
		if piece != nil {
			pieces[i] = reinterpret(l.Builder, p.places[i].piece, piece)
		}
	}
	return pieces
}

// fillStack writes the pieces that a callee expects on the stack.
func (l *lowering) fillStack(c *convention, pieces []*mir.Value) {
	if c.in.stackBytes == 0 {
		return
	}
	stack := l.Emit(mir.StackArguments, mir.I64, int64(c.in.stackBytes))
	next := 0 // of the pieces
	for _, arg := range c.params {
		for _, leaf := range arg.Leaves {
			for range c.in.places[next].count(leaf.Type) {
				switch p := c.in.places[next]; {
				case arg.Role == mir.ByValue:
					l.copyBytes(l.OpImm(mir.Add, stack, int64(p.offset)), pieces[next], arg.Size)
				case p.area == onStack:
					l.Store(l.OpImm(mir.Add, stack, int64(p.offset)), pieces[next])
				}
				next++
			}
		}
	}
}

// copyBytes calls no memcpy, so that an object needs none for its calls.
func (l *lowering) copyBytes(to, from *mir.Value, size int) {
	const chunk = 128
	move := func(offset *mir.Value, bytes int) {
		l.Store(l.Op(mir.Add, to, offset), l.Load(mir.I8.WithLanes(bytes), l.Op(mir.Add, from, offset)))
	}
	rest := size % chunk
	if size > rest {
		l.Repeat([]*mir.Value{l.Const(mir.I64, 0)}, func(offset []*mir.Value) ([]*mir.Value, *mir.Value) {
			move(offset[0], chunk)
			next := l.OpImm(mir.Add, offset[0], chunk)
			return []*mir.Value{next}, l.CompareImm(mir.NotEqual, next, int64(size-rest))
		})
	}
	if rest > 0 {
		move(l.Const(mir.I64, int64(size-rest)), rest)
	}
}
