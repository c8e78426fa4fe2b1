package abi

import "github.com/irscope/irscope/codegen/mir"

// Arguments take registers from left to right, integers and floats each from their own bank. What finds its
// bank empty goes on the stack. The rest of this file is the exceptions that the two conventions make.

// A place is where one piece goes.
type place struct {
	cut
	area   area
	offset int // the number of the register among those for arguments, or bytes into the stack
}

type area uint8

const (
	inRegister area = iota
	onStack
	onFloatStack      // x87's
	inAddressRegister // AArch64's x8
)

// A plan gives each piece of the arguments, or of the result, its place.
type plan struct {
	Target
	places                 []place
	integers, vectors      int // registers taken
	stackBytes, stackAlign int
}

const vectorArguments = 8

func (t Target) integerArguments() int {
	if t.AArch64 {
		return 8
	}
	return 6
}

// hiddenAddress is the parameter that a function gains if registers can't hold its result.
func hiddenAddress() mir.Argument {
	return mir.Argument{Leaves: []mir.Leaf{{Type: mir.I64, IsPointer: true}}, Role: mir.ResultAddress, Extension: mir.AnyExt}
}

// planArguments places the arguments from left to right.
func (t Target) planArguments(args []mir.Argument, isVariadic bool) *plan {
	p := &plan{Target: t}
	for _, arg := range args {
		switch {
		case arg.Role == mir.ByValue:
			p.push(scalarCut(mir.I64), mir.AlignUp(max(arg.Size, 1), 8), max(arg.Align, 8))
		case arg.Role == mir.ResultAddress && t.AArch64:
			p.places = append(p.places, place{cut: scalarCut(mir.I64), area: inAddressRegister})
		case t.isBlock(arg):
			p.placeBlock(arg)
		default:
			for _, leaf := range arg.Leaves {
				p.placeLeaf(leaf, isVariadic, !arg.IsAggregate && !leaf.IsVector)
			}
		}
	}
	return p
}

// bank returns the count of the taken registers that suit a piece, and how many there are.
func (p *plan) bank(c cut) (taken *int, all int) {
	if c.inVector {
		return &p.vectors, vectorArguments
	}
	return &p.integers, p.integerArguments()
}

func (p *plan) take(c cut) {
	taken, _ := p.bank(c)
	p.places = append(p.places, place{c, inRegister, *taken})
	*taken++
}

func (p *plan) push(c cut, size, align int) {
	offset := mir.AlignUp(p.stackBytes, align)
	p.places = append(p.places, place{c, onStack, offset})
	p.stackBytes = offset + size
	p.stackAlign = max(p.stackAlign, align)
}

func (p *plan) placeLeaf(leaf mir.Leaf, isVariadic, isScalar bool) {
	c := p.cutOf(leaf)
	count, slot := c.count(leaf.Type), max(c.bytes, 8)
	taken, all := p.bank(c)
	// AArch64 starts several words at an even register. x86-64 keeps the two words of an i128 together.
	isPaired := p.AArch64 && count > 1 && c.piece == mir.I64 && !c.inVector
	isInseparable := !p.AArch64 && isScalar && leaf.Type == mir.Int(128)
	if isPaired {
		*taken = mir.AlignUp(*taken, 2)
	}
	wouldBeParted := isInseparable && *taken+2 > all
	wouldBeLost := isVariadic && c.bytes > 16 // a variadic callee saves only 16 bytes of each register
	avoidsRegisters := wouldBeParted || wouldBeLost
	for i := range count {
		switch {
		case *taken < all && !avoidsRegisters:
			p.take(c)
		case i == 0 && (isPaired || isInseparable):
			p.push(c, slot, 16)
		default:
			p.push(c, slot, slot)
		}
	}
}

// isBlock reports whether an argument is one of AArch64's homogeneous aggregates, which
// go wholly in registers, or else wholly on the stack and as tightly as in memory.
func (t Target) isBlock(arg mir.Argument) bool {
	if !t.AArch64 || !arg.IsUniformArray {
		return false
	}
	c := t.cutOf(arg.Leaves[0])
	return c.inVector || c.piece == mir.I64
}

func (p *plan) placeBlock(arg mir.Argument) {
	leaf := arg.Leaves[0]
	c := p.cutOf(leaf)
	count := c.count(leaf.Type) * len(arg.Leaves)
	taken, all := p.bank(c)
	if *taken+count <= all {
		for range count {
			p.take(c)
		}
		return
	}
	*taken = all
	align := arg.StackAlign
	if align == 0 {
		align = mir.CeilPow2(leaf.Type.Bytes())
	}
	p.push(c, c.bytes, min(max(align, 8), 16))
	for range count - 1 {
		p.push(c, c.bytes, 1)
	}
}

// planResult returns nil if registers can't hold the result.
func (t Target) planResult(result mir.Argument) *plan {
	p := &plan{Target: t}
	floatStack := 0
	if !t.AArch64 && !t.Sandboxed {
		floatStack = 2
	}
	for _, leaf := range result.Leaves {
		c := t.cutOf(leaf)
		taken, _ := p.bank(c)
		for range c.count(leaf.Type) {
			switch {
			case *taken < t.resultRegisters(c):
				p.take(c)
			case (c.piece == mir.F32 || c.piece == mir.F64) && floatStack > 0:
				p.places = append(p.places, place{cut: c, area: onFloatStack})
				floatStack--
			default:
				return nil
			}
		}
	}
	return p
}

// resultRegisters returns how many of the first registers of its kind may return a piece.
func (t Target) resultRegisters(c cut) int {
	switch {
	case t.AArch64:
		return 8
	case !c.inVector, c.bytes == 2:
		return 3
	case c.bytes >= 16, t.Sandboxed:
		return 4
	}
	return 2
}

// FitsRegisters reports whether a result is returned in registers, and not through memory.
func (t Target) FitsRegisters(result mir.Argument) bool { return t.planResult(result) != nil }
