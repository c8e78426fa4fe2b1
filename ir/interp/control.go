package interp

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/cf"
	indexdialect "github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/ub"
)

func controlOps() compilers {
	return compilers{
		arith.Select:        selectOp,
		llvm.Select:         selectOp,
		indexdialect.SizeOf: giving(func(exec) Value { return index(ir.IndexWidth) }),
		builtin.Cast:        plainly(reinterpret),
		cf.Assert: plainly(func(x exec) {
			if !x.isTrue(x.arg(0)) {
				x.fail("failed: %s", x.StringAttr("msg"))
			}
		}),
		scf.ExecuteRegion: plainly(func(x exec) { x.yieldFrom(x.regions[0]) }),
		scf.If:            plainly(func(x exec) { x.either(x.isTrue(x.arg(0))) }),
		scf.IndexSwitch: plainly(func(x exec) {
			x.yieldFrom(x.regions[scf.IndexSwitchOp{Op: x.Op}.Chosen(x.integer(x.arg(0))).Index()])
		}),
	}
}

// yieldFrom runs a region, if it is not empty, and gives what it yields.
func (x exec) yieldFrom(entry *block) {
	if entry != nil {
		x.assign(x.out, x.enter(entry).in)
	}
}

func (x exec) either(condition bool) {
	if condition {
		x.yieldFrom(x.regions[0])
	} else {
		x.yieldFrom(x.regions[1])
	}
}

func isUnreachable(op *ir.Op) bool { return op.Def == ub.Unreachable || op.Def == llvm.Unreachable }

// choose returns the successor that a branch takes.
func (f *frame) choose(n *node) int {
	switch {
	case len(n.successors) == 1:
		return 0
	case n.Def == cf.CondBr || n.Def == llvm.CondBr:
		if f.isTrue(f.values[n.in[0]]) {
			return 0
		}
		return 1
	}
	return n.branch.Taken([]ir.Attr{ir.FromBits(n.Operand(0).Type(), f.observe(f.values[n.in[0]], "branches on"))})
}

// reinterpret runs an unrealized cast: the scalars stay, and only their grouping changes.
func reinterpret(x exec) {
	var leaves []Value
	for i, operand := range x.Operands() {
		if t := operand.Type(); ir.Is[*ir.TensorType](t) || x.NumResults() == 1 && t == x.Type() {
			x.give(x.arg(i))
			return
		}
		leaves = x.Leaves(leaves, operand.Type(), x.arg(i))
	}
	for i, result := range x.Results() {
		x.values[x.out[i]], leaves = x.FromLeaves(result.Type(), leaves)
	}
}

func (m *Machine) resolve(name *ir.SymbolRefAttr) *ir.Op {
	symbol := m.symbols.Resolve(m.at, name)
	if symbol == nil {
		m.stop(ErrUnsupported, "refers to %v, which is not defined", name)
	}
	return symbol
}

func call(x exec) {
	site, _ := ir.As[ir.Call](x.Op)
	var callee *ir.Op
	if name := site.Callee(); name != nil {
		callee = x.resolve(name)
	} else if b, _ := x.access(x.observe(x.arg(0), "calls").Uint64(), 0, "calls"); b.function != nil {
		callee = b.function
	} else {
		x.fail("calls data, not a function")
	}
	if args := x.getAll(site.Arguments()); callee.Region(0).Empty() {
		x.callLibrary(callee, site.Arguments(), args)
	} else {
		x.give(x.Call(callee, args)...)
	}
}

// Call runs a function that has a body.
func (m *Machine) Call(function *ir.Op, args []Value) []Value {
	if m.depth++; m.depth > maxCallDepth {
		m.stop(ErrLimit, "nests calls deeper than the limit of %d", maxCallDepth)
	}
	compiled, height := m.compile(function), len(m.stack)
	m.spend(int64(len(compiled.registers) / 8))
	f := frame{Machine: m, function: compiled, values: make([]Value, len(compiled.registers))}
	results := f.runRegion(compiled.entry, args...)
	m.popStack(height)
	m.depth--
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
	for op := range m.module.Body().Ops() {
		for i := 0; op.Is(def) && i < len(op.ArrayAttr(attr)); i++ {
			m.at = op
			entries = append(entries, entry{m.resolve(op.ArrayAttr(attr)[i].(*ir.SymbolRefAttr)), op.IntsAttr("priorities")[i]})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return direction * cmp.Compare(a.priority, b.priority) })
	for _, e := range entries {
		m.Call(e.function, nil)
	}
}
