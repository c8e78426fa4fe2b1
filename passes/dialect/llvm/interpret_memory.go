package llvm

import (
	"cmp"
	"iter"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
)

func memoryOps() ir.Table[interp.Compiler] {
	return ir.Table[interp.Compiler]{
		llvm.Alloca:        interp.Giving(runAlloca),
		llvm.Load:          compileLoad,
		llvm.Store:         compileStore,
		llvm.GEP:           compileGEP,
		llvm.AddressOf:     interp.Once(runAddressOf),
		llvm.AtomicRMW:     interp.Giving(runAtomicRMW).Atomically(),
		llvm.CmpXchg:       interp.Giving(runCmpXchg).Atomically(),
		llvm.Memcpy:        interp.Doing(runMemmove),
		llvm.Memmove:       interp.Doing(runMemmove),
		llvm.Memset:        interp.Doing(runMemset),
		llvm.StackSave:     interp.Giving(func(x interp.Exec) interp.Value { return interp.Index(int64(x.StackHeight())) }),
		llvm.StackRestore:  interp.Doing(func(x interp.Exec) { x.PopStack(int(x.Int(x.Arg(0)))) }),
		llvm.MaskedLoad:    interp.Giving(runMaskedLoad),
		llvm.MaskedGather:  interp.Giving(runMaskedLoad),
		llvm.ExpandLoad:    interp.Giving(runMaskedLoad),
		llvm.MaskedStore:   interp.Doing(runMaskedStore),
		llvm.MaskedScatter: interp.Doing(runMaskedStore),
		llvm.CompressStore: interp.Doing(runMaskedStore),
		llvm.Fence:         interp.Nothing,
		llvm.Prefetch:      interp.Nothing,
		llvm.LifetimeStart: interp.Nothing,
		llvm.LifetimeEnd:   interp.Nothing,
	}
}

func runAlloca(x interp.Exec) interp.Value {
	op := llvm.AllocaOp{Op: x.Op}
	size := ir.MulSizes(x.Int(x.Get(op.Count())), x.LayoutOf(op.ElemType()).Size)
	return interp.Pointer(x.Allocate(size, interp.OnStack))
}

func compileLoad(m *interp.Machine, n *interp.Node) interp.Action {
	pointer, layout, out := n.Register(llvm.AccessOp{Op: n.Op}.Address()), m.LayoutOf(n.Type()), n.Out[0]
	return func(f *interp.Frame) { f.Values[out] = m.Load(m.Address(f.Values[pointer]), layout) }
}

func compileStore(m *interp.Machine, n *interp.Node) interp.Action {
	op := llvm.AccessOp{Op: n.Op}
	pointer, stored, layout := n.Register(op.Address()), n.Register(op.Stored()), m.LayoutOf(op.Stored().Type())
	return func(f *interp.Frame) { m.Store(m.Address(f.Values[pointer]), layout, f.Values[stored]) }
}

func runAddressOf(x interp.Exec) interp.Value {
	return addressOf(x.Machine, x.Resolve(llvm.AddressOfOp{Op: x.Op}.GlobalName()))
}

func runMemmove(x interp.Exec) {
	op := llvm.BytesOp{Op: x.Op}
	to, from := x.Address(x.Get(op.Destination())), x.Address(x.Get(op.Source()))
	x.CopyBytes(to, from, x.Int(x.Get(op.Length())))
}

func runMemset(x interp.Exec) {
	op := llvm.BytesOp{Op: x.Op}
	x.FillBytes(x.Address(x.Get(op.Destination())), x.Get(op.Source()), x.Int(x.Get(op.Length())))
}

func compileGEP(m *interp.Machine, n *interp.Node) interp.Action {
	base, out := n.Register(llvm.GEPOp{Op: n.Op}.Base()), n.Out[0]
	constant, steps := gepSteps(m, n)
	return func(f *interp.Frame) {
		result := f.Values[base]
		if constant != 0 {
			result = displaced(m, result, interp.Index(constant), 1)
		}
		for _, step := range steps {
			result = displaced(m, result, f.Values[step.index], step.scale)
		}
		f.Values[out] = result
	}
}

// A gepStep adds a dynamic index, times a scale, to an address.
type gepStep struct {
	index interp.Register
	scale int64
}

// gepSteps returns what a GEP adds to its base: a constant number of bytes, and a step for each dynamic index.
// The first index counts whole elements, and each later one goes a level into the element.
func gepSteps(m *interp.Machine, n *interp.Node) (constant int64, steps []gepStep) {
	op := llvm.GEPOp{Op: n.Op}
	within, dynamic := m.LayoutOf(op.ElemType()), n.Registers(op.Indices())
	for depth, raw := range op.RawIndices() {
		var stride int64
		switch {
		case depth == 0:
			stride = within.Size
		case within.Offsets != nil:
			constant += within.Offsets[raw]
			within = within.Members[raw]
			continue
		case within.IsPacked:
			within = within.Members[0]
			stride = within.StoredBytes()
		default:
			within = within.Members[0]
			stride = within.Size
		}
		if raw == llvm.DynamicIndex {
			steps = append(steps, gepStep{dynamic[0], stride})
			dynamic = dynamic[1:]
		} else {
			constant += raw * stride
		}
	}
	return constant, steps
}

// displaced returns base + by·scale, where either may be a vector.
func displaced(m *interp.Machine, base, by interp.Value, scale int64) interp.Value {
	if base.IsArray() || by.IsArray() {
		return m.Lanewise(func(base, by, _ interp.Value) interp.Value { return displaced(m, base, by, scale) }, base, by, interp.Value{})
	}
	moved := interp.Pointer(base.Bits.Uint64() + uint64(by.Bits.Int64()*scale))
	if by.Poison() == nil && base.Poison() == nil {
		return moved
	}
	return interp.Tainted(moved.Bits, cmp.Or(by.Poison(), base.Poison()))
}

// atomicCombiner returns the op that a kind of atomicrmw applies, which is nil for an exchange.
func atomicCombiner(kind string) (def *ir.OpDef, known bool) {
	def, known = map[string]*ir.OpDef{
		"xchg": nil, "add": arith.AddI, "sub": arith.SubI, "_and": arith.AndI, "_or": arith.OrI, "_xor": arith.XOrI,
		"max": arith.MaxSI, "min": arith.MinSI, "umax": arith.MaxUI, "umin": arith.MinUI,
		"fadd": arith.AddF, "fsub": arith.SubF,
		"fmax": arith.MaxNumF, "fmin": arith.MinNumF, "fmaximum": arith.MaximumF, "fminimum": arith.MinimumF,
	}[kind]
	return def, known
}

func runAtomicRMW(x interp.Exec) interp.Value {
	op := llvm.AtomicRMWOp{Op: x.Op}
	kind := llvm.AtomicKind.Keywords(op.BinOp())
	def, known := atomicCombiner(kind)
	if !known {
		x.Stop(interp.ErrUnsupported, "has the kind %s, which the interpreter does not know", kind)
	}
	address, layout := x.Address(x.Get(op.Ptr())), x.LayoutOf(x.Type())
	old := x.Load(address, layout)
	x.Store(address, layout, x.Combine(def, ir.ElemOf(x.Type()), old, x.Get(op.Val())))
	return old
}

func runCmpXchg(x interp.Exec) interp.Value {
	op := llvm.CmpXchgOp{Op: x.Op}
	address, layout := x.Address(x.Get(op.Ptr())), x.LayoutOf(op.Cmp().Type())
	old := x.Load(address, layout)
	isExpected := x.Observe(old, "compares") == x.Observe(x.Get(op.Cmp()), "compares")
	if isExpected {
		x.Store(address, layout, x.Get(op.Val()))
	}
	return interp.List(old, interp.Bool(isExpected))
}

// A laneMemory is where the lanes of a masked access lie.
type laneMemory struct {
	base      interp.Value // a pointer, or a vector with one for each lane
	elem      *interp.Layout
	isCompact bool // lanes that are off take no room
	isPacked  bool // lanes lie bit to bit, as in a vector; otherwise they lie as in an array
}

func laneMemoryOf(x interp.Exec, pointer *ir.Value, t ir.Type) laneMemory {
	memory := laneMemory{base: x.Get(pointer), elem: x.LayoutOf(ir.ElemOf(t))}
	memory.isCompact = x.Is(llvm.ExpandLoad) || x.Is(llvm.CompressStore)
	memory.isPacked = x.LayoutOf(t).IsPacked && !memory.isCompact && !memory.base.IsArray()
	return memory
}

// enabled yields each lane that is on, with its address, or that of the whole vector if it is packed.
func (memory laneMemory) enabled(m *interp.Machine, mask interp.Value) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		earlier := 0 // the lanes before this one that are on
		for i, isOn := range mask.Elems() {
			if !m.IsTrue(isOn) {
				continue
			}
			if !yield(i, memory.address(m, i, earlier)) {
				return
			}
			earlier++
		}
	}
}

func (memory laneMemory) address(m *interp.Machine, lane, earlier int) uint64 {
	switch {
	case memory.base.IsArray():
		return m.Address(memory.base.Elems()[lane])
	case memory.isPacked:
		return m.Address(memory.base)
	case memory.isCompact:
		return m.Address(memory.base) + uint64(int64(earlier)*memory.elem.Size)
	}
	return m.Address(memory.base) + uint64(int64(lane)*memory.elem.Size)
}

func runMaskedLoad(x interp.Exec) interp.Value {
	op := llvm.MaskedLoadOp{Op: x.Op}
	var loaded interp.Value
	if op.Fallback() != nil {
		loaded = x.Writable(x.Get(op.Fallback()))
	} else {
		loaded = x.Poison(x.Type(), "leaves this lane undefined")
	}
	lanes, memory := loaded.Elems(), laneMemoryOf(x, op.Addr(), x.Type())
	for i, address := range memory.enabled(x.Machine, x.Get(op.Mask())) {
		if memory.isPacked {
			lanes[i] = x.LoadLane(address, int64(i), memory.elem.Width)
		} else {
			lanes[i] = x.Load(address, memory.elem)
		}
	}
	return loaded
}

func runMaskedStore(x interp.Exec) {
	op := llvm.MaskedStoreOp{Op: x.Op}
	lanes, memory := x.Get(op.Value()).Elems(), laneMemoryOf(x, op.Addr(), op.Value().Type())
	for i, address := range memory.enabled(x.Machine, x.Get(op.Mask())) {
		if memory.isPacked {
			x.StoreLane(address, int64(i), lanes[i])
		} else {
			x.Store(address, memory.elem, lanes[i])
		}
	}
}
