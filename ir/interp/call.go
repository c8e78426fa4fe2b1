package interp

import "github.com/irscope/irscope/ir"

// Call runs a function that has a body, or the region that initializes a global.
func (m *Machine) Call(function *ir.Op, args []Value) []Value {
	f := m.push(m.compile(function))
	results := f.RunRegion(f.entry, args...)
	f.pop()
	return results
}

// compileCall resolves the callee when the call first runs, since a call that never does may name anything.
func compileCall(_ *Machine, n *Node) Action {
	site, _ := ir.As[ir.Call](n.Op)
	args := n.Registers(site.Arguments())
	var direct *function // once it is known, if the callee is always the same
	var copies []copiedArgument
	return func(f *Frame) {
		x, target := Exec{f, n}, direct
		if target == nil {
			callee := x.callee(site)
			if callee.Region(0).Empty() {
				x.callLibrary(callee, site.Arguments(), f.gather(args))
				return
			}
			target, copies = f.compile(callee), x.copiedArguments(callee, len(args))
			if site.Callee() != nil {
				direct = target
			}
		}
		x.call(target, args, copies)
	}
}

func (x Exec) callee(site ir.Call) *ir.Op {
	if name := site.Callee(); name != nil {
		return x.Resolve(name)
	}
	b, _ := x.access(x.Observe(x.Arg(0), "calls").Uint64(), 0, "calls")
	if b.function == nil {
		x.Fail("calls data, not a function")
	}
	return b.function
}

// A copiedArgument is a pointer that is passed by value: the callee gets a copy of what it points to.
type copiedArgument struct {
	position int
	size     int64
}

func (x Exec) copiedArguments(callee *ir.Op, count int) (copies []copiedArgument) {
	if !x.HasAttr(ir.ArgAttrs) && !callee.HasAttr(ir.ArgAttrs) {
		return nil
	}
	for _, support := range x.Semantics.supports {
		if support.ByValue == nil {
			continue
		}
		for i := range min(count, len(callee.Region(0).Args())) {
			if t := support.ByValue(x.Op, callee, i); t != nil {
				copies = append(copies, copiedArgument{i, x.LayoutOf(t).Size})
			}
		}
	}
	return copies
}

func (x Exec) call(target *function, args []Register, copies []copiedArgument) {
	inner, params := x.push(target), target.entry.Args
	for i, register := range args {
		inner.Values[params[i]] = x.Values[register]
	}
	for _, c := range copies {
		address := x.Allocate(c.size, OnStack)
		x.CopyBytes(address, x.Address(x.Values[args[c.position]]), c.size)
		inner.Values[params[c.position]] = Pointer(address)
	}
	for i, register := range inner.Enter(target.entry).In {
		x.Values[x.Out[i]] = inner.Values[register]
	}
	x.Running = x.Op
	inner.pop()
}
