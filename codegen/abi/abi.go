// Package abi makes functions and calls follow the C calling convention of Linux, as LLVM applies it to its own types.
//
// Until this stage, which follows inlining, a call passes leaves of any type. Instruction selection knows only one
// rule: each value takes the next register of its kind. Lower bridges the two for each signature that has a
// Prototype. It cuts the leaves into pieces that each fit a register (pieces.go), gives each piece a place
// (places.go), and then passes only those that go in registers, with an undefined value for a register that is to be
// skipped. The stack is written and read by ordinary stores and loads. A result that registers can't hold goes
// through memory that the caller provides.
//
// On AArch64, where an i128 starts at an even register:
//
//	call @f, a:i32, b:i128        call @f, a, undef, trunc(b), trunc(b >> 64)
package abi

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// A Target is what the convention depends on.
type Target struct {
	AArch64    bool // or else x86-64
	VectorBits int
	// Sandboxed says that no other compiler's code takes part. Then x86-64 need not return its third and
	// fourth float on the x87 stack, which quiets a signalling NaN.
	Sandboxed bool
}

// A convention is a Prototype with its places.
type convention struct {
	params       []mir.Argument // with the hidden address first, if there is one
	result       mir.Argument
	in, out      *plan
	isHidden     bool // the result goes through memory
	givesAddress bool // x86-64 returns the address of such a result, and an explicit one too
}

func (t Target) conventionOf(p *mir.Prototype) *convention {
	c := &convention{params: p.Params, result: p.Result, out: t.planResult(p.Result)}
	if c.out == nil {
		c.isHidden = true
		c.params = slices.Concat([]mir.Argument{hiddenAddress()}, p.Params)
	}
	c.in = t.planArguments(c.params, p.Variadic)
	c.givesAddress = !t.AArch64 && slices.ContainsFunc(c.params, func(arg mir.Argument) bool { return arg.Role == mir.ResultAddress })
	return c
}

type lowering struct {
	*mir.Builder
	target        Target
	own           *convention // nil if the function needs none
	resultAddress *mir.Value
}

// Lower rewrites the parameters, returns and calls of a function.
func Lower(f *mir.Func, t Target) {
	results := resultsOfCalls(f)
	if results == nil && f.Sym.Prototype == nil {
		return
	}
	l := &lowering{target: t}
	if f.Sym.Prototype != nil {
		l.own = t.conventionOf(f.Sym.Prototype)
	}
	entry := f.Blocks[0].Values
	first, params := entry[0], slices.Clone(mir.Leading(mir.Param, entry))
	f.Translate(func(b *mir.Builder, v *mir.Value) *mir.Value {
		l.Builder = b
		if v == first && l.own != nil {
			l.enter(params)
		}
		switch {
		case v.Op == mir.Param && l.own != nil:
			return v.Resolve()
		case v.Op == mir.Return && l.own != nil:
			return l.leave(v.Args)
		case v.Op == mir.Call && v.Prototype() != nil:
			return l.call(v, results[v])
		}
		return nil
	})
	f.Sweep()
}

// resultsOfCalls returns the results of each call that has a Prototype, or nil if there is no such call.
func resultsOfCalls(f *mir.Func) (results map[*mir.Value][]*mir.Value) {
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			if v.Op != mir.Call || v.Prototype() == nil {
				continue
			}
			if results == nil {
				results = map[*mir.Value][]*mir.Value{}
			}
			results[v] = slices.Clone(mir.Leading(mir.Result, b.Values[i+1:]))
		}
	}
	return results
}

// enter takes the pieces from their places, and replaces the old parameters by the leaves that they make up.
func (l *lowering) enter(params []*mir.Value) {
	c := l.own
	pieces := l.receive(mir.Param, c.in)
	var stack *mir.Value
	if c.in.stackBytes > 0 {
		stack = l.Emit(mir.StackArguments, mir.I64, mir.Incoming)
	}
	var leaves []*mir.Value
	places := c.in.places
	for _, arg := range c.params {
		for _, leaf := range arg.Leaves {
			count := places[0].count(leaf.Type)
			for i, p := range places[:count] {
				if p.area != onStack {
					continue
				}
				pieces[i] = l.OpImm(mir.Add, stack, int64(p.offset))
				if arg.Role != mir.ByValue {
					pieces[i] = l.Load(p.piece, pieces[i])
				}
			}
			leaves = append(leaves, places[0].join(l.Builder, leaf.Type, pieces[:count]))
			pieces, places = pieces[count:], places[count:]
		}
		if arg.Role == mir.ResultAddress {
			l.resultAddress = leaves[len(leaves)-1]
		}
	}
	replace(params, leaves[len(leaves)-len(params):])
}

// replace keeps what is known of an address, for the alias analysis.
func replace(old, leaves []*mir.Value) {
	for i, v := range old {
		if leaves[i].Op == v.Op {
			leaves[i].Flags |= v.Flags & (mir.IsPointer | mir.NoAlias)
		}
		v.ReplaceWith(leaves[i])
	}
}

func (l *lowering) leave(leaves []*mir.Value) *mir.Value {
	c := l.own
	if c.isHidden {
		for i, leaf := range leaves {
			l.Store(l.OpImm(mir.Add, l.resultAddress, int64(c.result.Leaves[i].Offset)), leaf)
		}
	}
	switch {
	case c.givesAddress:
		return l.Emit(mir.Return, mir.Void, 0, l.resultAddress)
	case c.isHidden:
		return l.Emit(mir.Return, mir.Void, 0)
	}
	pieces := l.split([]mir.Argument{c.result}, leaves)
	return l.Emit(mir.Return, mir.Void, c.out.count(onFloatStack), l.send(c.out, pieces)...)
}

func (l *lowering) call(v *mir.Value, results []*mir.Value) *mir.Value {
	l.Flags = 0
	c, leaves := l.target.conventionOf(v.Prototype()), v.Args[1:]
	if c.isHidden {
		leaves = slices.Concat([]*mir.Value{l.alignedSlot(c.result)}, leaves)
	}
	pieces := l.split(c.params, leaves)
	var top *mir.Value
	if c.in.stackAlign > mir.StackAlignment {
		top = l.Emit(mir.StackSave, mir.I64, 0)
		l.Emit(mir.StackRestore, mir.Void, 0, l.OpImm(mir.And, top, -int64(c.in.stackAlign)))
	}
	l.fillStack(c, pieces)
	template := &mir.Value{Op: mir.Call, Flags: v.Flags, Origin: v.Origin}
	if c.in.count(inAddressRegister) > 0 {
		template.Flags |= mir.AddressFirst
	}
	if !c.isHidden {
		template.Imm = c.out.count(onFloatStack)
	}
	call := l.Like(template, mir.Void, append([]*mir.Value{v.Args[0]}, l.send(c.in, pieces)...)...)
	replace(results, l.collectResult(c, leaves))
	if top != nil {
		l.Emit(mir.StackRestore, mir.Void, 0, top)
	}
	return call
}

// collectResult returns the leaves of the result of the call that was just made.
func (l *lowering) collectResult(c *convention, args []*mir.Value) (leaves []*mir.Value) {
	if c.isHidden {
		for _, leaf := range c.result.Leaves {
			leaves = append(leaves, l.Load(leaf.Type, l.OpImm(mir.Add, args[0], int64(leaf.Offset))))
		}
		return leaves
	}
	pieces := l.receive(mir.Result, c.out)
	for _, leaf := range c.result.Leaves {
		cut := l.target.cutOf(leaf)
		count := cut.count(leaf.Type)
		leaves = append(leaves, cut.join(l.Builder, leaf.Type, pieces[:count]))
		pieces = pieces[count:]
	}
	return leaves
}

// alignedSlot returns room for a result. No instruction needs more alignment than the widest register has.
func (l *lowering) alignedSlot(result mir.Argument) *mir.Value {
	align := int64(min(result.Align, l.target.VectorBits/8))
	if align <= mir.StackAlignment {
		return l.Emit(mir.Slot, mir.I64, int64(result.Size))
	}
	padded := l.Emit(mir.Slot, mir.I64, int64(result.Size)+align)
	return l.OpImm(mir.And, l.OpImm(mir.Add, padded, align-1), -align)
}

func (l *lowering) split(args []mir.Argument, leaves []*mir.Value) (pieces []*mir.Value) {
	for _, arg := range args {
		for _, leaf := range arg.Leaves {
			pieces = l.target.cutOf(leaf).split(l.Builder, pieces, leaves[0], arg.Extension)
			leaves = leaves[1:]
		}
	}
	return pieces
}
