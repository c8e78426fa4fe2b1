package interp

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

func (m *Machine) resolve(name *ir.SymbolRefAttr) *ir.Op {
	symbol := m.symbols.Resolve(m.at, name)
	if symbol == nil {
		m.stop(ErrUnsupported, "refers to %v, which is not defined", name)
	}
	return symbol
}

// symbol returns what one of the op's attributes refers to.
func (x exec) symbol(attr string) *ir.Op { return x.resolve(x.Attr(attr).(*ir.SymbolRefAttr)) }

// callOp resolves its callee when it first runs, since a call that never does may name anything.
func callOp(_ *Machine, n *node) func(*frame) {
	site, _ := ir.As[ir.Call](n.Op)
	args := n.owner.registersOf(site.Arguments())
	var direct *function
	var copies []copiedArgument
	return func(f *frame) {
		x, target := exec{f, n}, direct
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

func (x exec) callee(site ir.Call) *ir.Op {
	if name := site.Callee(); name != nil {
		return x.resolve(name)
	}
	b, _ := x.access(x.observe(x.arg(0), "calls").Uint64(), 0, "calls")
	if b.function == nil {
		x.fail("calls data, not a function")
	}
	return b.function
}

// A copiedArgument is a pointer with llvm.byval: the callee gets a copy of what it points to.
type copiedArgument struct {
	position int
	size     int64
}

func (x exec) copiedArguments(callee *ir.Op, count int) (copies []copiedArgument) {
	if !x.HasAttr(ir.ArgAttrs) && !callee.HasAttr(ir.ArgAttrs) {
		return nil
	}
	for i, arg := range callee.Region(0).Args() {
		if t := llvm.ParameterOf(x.Op, callee, i).Type(llvm.ByVal); t != nil && i < count && ir.Is[*llvm.PointerType](arg.Type()) {
			copies = append(copies, copiedArgument{i, x.layoutOf(t).size})
		}
	}
	return copies
}

func (x exec) call(target *function, args []int32, copies []copiedArgument) {
	inner := x.push(target)
	for i, register := range args {
		inner.values[target.entry.args[i]] = x.values[register]
	}
	for _, c := range copies {
		address := x.allocate(c.size, onStack)
		x.move(address, x.address(x.values[args[c.position]]), c.size)
		inner.values[target.entry.args[c.position]] = pointer(address)
	}
	for i, register := range inner.enter(target.entry).in {
		x.values[x.out[i]] = inner.values[register]
	}
	x.at = x.Op
	inner.pop()
}

// Call runs a function that has a body.
func (m *Machine) Call(function *ir.Op, args []Value) []Value {
	f := m.push(m.compile(function))
	results := f.runRegion(f.entry, args...)
	f.pop()
	return results
}

// RunInitializers calls the module's global constructors, or else its destructors.
func (m *Machine) RunInitializers(constructors bool) {
	def, attr, direction := llvm.GlobalCtors, "ctors", 1
	if !constructors {
		def, attr, direction = llvm.GlobalDtors, "dtors", -1
	}
	type entry struct {
		function *ir.Op
		priority int64
	}
	var entries []entry
	for _, op := range m.initializers {
		if !op.Is(def) {
			continue
		}
		m.at = op
		for i, priority := range op.IntsAttr("priorities") {
			entries = append(entries, entry{m.resolve(op.ArrayAttr(attr)[i].(*ir.SymbolRefAttr)), priority})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return direction * cmp.Compare(a.priority, b.priority) })
	for _, e := range entries {
		m.Call(e.function, nil)
	}
}
