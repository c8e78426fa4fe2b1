package interp

import (
	"cmp"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

func llvmMemoryOps() compilers {
	moveBytes := plainly(func(x exec) { x.move(x.address(x.arg(0)), x.address(x.arg(1)), x.integer(x.arg(2))) })
	return compilers{
		llvm.Alloca: giving(func(x exec) Value {
			return pointer(x.allocate(ir.MulSizes(x.integer(x.arg(0)), x.layoutOf(x.TypeAttr("elem_type")).size), onStack))
		}),
		llvm.Load: func(m *Machine, n *node) func(*frame) {
			l := m.layoutOf(n.Type())
			return func(f *frame) { f.values[n.out[0]] = f.load(f.address(f.values[n.in[0]]), l) }
		},
		llvm.Store: func(m *Machine, n *node) func(*frame) {
			l := m.layoutOf(n.Operand(0).Type())
			return func(f *frame) { f.store(f.address(f.values[n.in[1]]), l, f.values[n.in[0]]) }
		},
		llvm.GEP:           elementPointer,
		llvm.AddressOf:     once(func(x exec) Value { return x.addressOf(x.symbol("global_name")) }),
		llvm.AtomicRMW:     giving(atomicUpdate),
		llvm.CmpXchg:       giving(compareAndSwap),
		llvm.Memcpy:        moveBytes,
		llvm.Memmove:       moveBytes,
		llvm.Memset:        plainly(func(x exec) { x.fill(x.address(x.arg(0)), x.arg(1), x.integer(x.arg(2))) }),
		llvm.StackSave:     giving(func(x exec) Value { return index(int64(len(x.stack))) }),
		llvm.StackRestore:  plainly(func(x exec) { x.popStack(int(x.integer(x.arg(0)))) }),
		llvm.Trap:          plainly(func(x exec) { x.fail("stopped the program") }),
		llvm.MaskedLoad:    maskedLanes(false),
		llvm.MaskedStore:   maskedLanes(false),
		llvm.MaskedGather:  maskedLanes(false),
		llvm.MaskedScatter: maskedLanes(false),
		llvm.ExpandLoad:    maskedLanes(true),
		llvm.CompressStore: maskedLanes(true),

		llvm.Assume: nothing, llvm.Fence: nothing, llvm.Prefetch: nothing,
		llvm.LifetimeStart: nothing, llvm.LifetimeEnd: nothing,
	}
}

func (m *Machine) address(v Value) uint64 { return m.observe(v, "uses as an address").Uint64() }

func (m *Machine) fill(address uint64, b Value, count int64) {
	m.spend(count / 8)
	for i := range uint64(count) {
		m.storeScalar(address+i, b)
	}
}

// A gepStep adds a dynamic index, times a scale, to an address.
type gepStep struct {
	index int32
	scale int64
}

// gepSteps returns what a GEP adds to its base: a constant number of bytes, and a step for each dynamic index.
func (m *Machine) gepSteps(n *node) (constant int64, steps []gepStep) {
	within, dynamic := m.layoutOf(n.TypeAttr("elem_type")), n.in[1:]
	for depth, raw := range (llvm.GEPOp{Op: n.Op}).RawIndices() {
		if depth > 0 && within.offsets != nil {
			constant += within.offsets[raw]
			within = within.members[raw]
			continue
		}
		stride := within.size
		if depth > 0 {
			stride = within.members[0].size
			if within.isPacked {
				stride = within.members[0].storedBytes()
			}
			within = within.members[0]
		}
		if raw == llvm.DynamicIndex {
			steps, dynamic = append(steps, gepStep{dynamic[0], stride}), dynamic[1:]
		} else {
			constant += raw * stride
		}
	}
	return constant, steps
}

func elementPointer(m *Machine, n *node) func(*frame) {
	constant, steps := m.gepSteps(n)
	return func(f *frame) {
		result := f.values[n.in[0]]
		if constant != 0 {
			result = m.displaced(result, index(constant), 1)
		}
		for _, step := range steps {
			result = m.displaced(result, f.values[step.index], step.scale)
		}
		f.values[n.out[0]] = result
	}
}

// displaced returns base + by·scale, where either may be a vector.
func (m *Machine) displaced(base, by Value, scale int64) Value {
	moved := pointer(base.Bits.Uint64() + uint64(by.Bits.Int64()*scale))
	switch {
	case base.more == nil && by.more == nil:
		return moved
	case base.isArray() || by.isArray():
		return m.lanewise(func(base, by, _ Value) Value { return m.displaced(base, by, scale) }, base, by, Value{})
	}
	return tainted(moved.Bits, cmp.Or(by.Poison(), base.Poison()))
}

// addressOf returns the address of a function or an llvm global, which gets its value on first use.
func (m *Machine) addressOf(symbol *ir.Op) Value {
	if known, ok := m.globals[symbol]; ok {
		return known
	}
	user := m.at
	defer func() { m.at = user }()
	m.at = symbol
	isDefined := symbol.HasAttr("value") || !symbol.Region(0).Empty()
	if !isDefined && llvm.Linkage.Keywords(symbol.IntAttr("linkage")) == "extern_weak" {
		return pointer(0)
	}
	if !symbol.Is(llvm.Global) {
		m.globals[symbol] = pointer(m.allocate(0, readOnly))
		m.buffers[len(m.buffers)-1].function = symbol
		return m.globals[symbol]
	}
	l := m.layoutOf(llvm.GlobalOp{Op: symbol}.GlobalType())
	address := m.allocate(l.size, static)
	m.globals[symbol] = pointer(address)
	b := m.buffers[len(m.buffers)-1]
	if initial := symbol.Attr("value"); initial != nil {
		m.store(address, l, m.Constant(l.t, initial))
	} else if !symbol.Region(0).Empty() {
		m.store(address, l, m.Call(symbol, nil)[0])
	}
	if symbol.HasAttr("constant") {
		b.storage = readOnly
	}
	return pointer(address)
}

func atomicUpdate(x exec) Value {
	kind := llvm.AtomicKind.Keywords(x.IntAttr("bin_op"))
	def, known := map[string]*ir.OpDef{
		"xchg": nil, "add": arith.AddI, "sub": arith.SubI, "_and": arith.AndI, "_or": arith.OrI, "_xor": arith.XOrI,
		"max": arith.MaxSI, "min": arith.MinSI, "umax": arith.MaxUI, "umin": arith.MinUI,
		"fadd": arith.AddF, "fsub": arith.SubF,
		"fmax": arith.MaxNumF, "fmin": arith.MinNumF, "fmaximum": arith.MaximumF, "fminimum": arith.MinimumF,
	}[kind]
	if !known {
		x.stop(ErrUnsupported, "has the kind %s, which the interpreter does not know", kind)
	}
	address, l := x.address(x.arg(0)), x.layoutOf(x.Type())
	old := x.load(address, l)
	x.store(address, l, x.combine(def, ir.ElemOf(x.Type()), old, x.arg(1)))
	return old
}

func compareAndSwap(x exec) Value {
	address, l := x.address(x.arg(0)), x.layoutOf(x.Operand(1).Type())
	old := x.load(address, l)
	same := x.observe(old, "compares") == x.observe(x.arg(1), "compares")
	if same {
		x.store(address, l, x.arg(2))
	}
	return list(old, boolean(same))
}

// maskedLanes compiles a masked access through one pointer or a vector of them.
// If compact, lanes that are off take no room.
func maskedLanes(compact bool) compiler {
	return plainly(func(x exec) {
		var lanes Value
		var t ir.Type
		switch writes := len(x.out) == 0; {
		case writes:
			lanes, t = x.arg(0), x.Operand(0).Type()
		case x.Input("fallback") != nil:
			lanes, t = x.writable(x.input("fallback")), x.Type()
		default:
			lanes, t = x.poison(x.Type(), "leaves this lane undefined"), x.Type()
		}
		base, elem, next := x.input("addr"), x.layoutOf(ir.ElemOf(t)), int64(0)
		isPacked := !compact && !base.isArray() && x.layoutOf(t).isPacked // the others move scalars, as in an array
		for i, on := range x.input("mask").Elems() {
			if !x.isTrue(on) {
				if !compact {
					next += elem.size
				}
				continue
			}
			if isPacked && len(x.out) == 0 {
				x.storeLane(x.address(base), int64(i), lanes.Elems()[i])
				continue
			}
			if isPacked {
				lanes.Elems()[i] = x.loadLane(x.address(base), int64(i), elem.width)
				continue
			}
			var address uint64
			if base.isArray() {
				address = x.address(base.Elems()[i])
			} else {
				address, next = x.address(base)+uint64(next), next+elem.size
			}
			if len(x.out) == 0 {
				x.store(address, elem, lanes.Elems()[i])
			} else {
				lanes.Elems()[i] = x.load(address, elem)
			}
		}
		if len(x.out) > 0 {
			x.give(lanes)
		}
	})
}
