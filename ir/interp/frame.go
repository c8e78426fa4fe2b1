package interp

// A frame holds the registers of one call.
type frame struct {
	*Machine
	*function
	values  []Value
	scratch []Value
	// stackBase is the number of stack allocations that were live when the call began.
	stackBase int
	// iteration is the position in the loops of the running linalg op, and mask what vector.mask applies.
	iteration []int64
	mask      Value
}

// push begins a call.
func (m *Machine) push(fn *function) (f *frame) {
	if m.depth++; m.depth > maxCallDepth {
		m.stop(ErrLimit, "nests calls deeper than the limit of %d", maxCallDepth)
	}
	if last := len(fn.idle) - 1; last >= 0 {
		f, fn.idle = fn.idle[last], fn.idle[:last]
	} else {
		m.spend(int64(len(fn.registers) / 8))
		f = &frame{Machine: m, function: fn, values: make([]Value, len(fn.registers))}
	}
	f.stackBase = len(m.stack)
	return f
}

// pop ends a call, and keeps its frame for the next.
func (f *frame) pop() {
	f.popStack(f.stackBase)
	f.depth--
	f.idle = append(f.idle, f)
}

// enter runs a region from its entry, and returns the terminator that leaves it.
func (f *frame) enter(b *block) *node {
	m := f.Machine
	for {
		m.spend(int64(len(b.nodes)) + 1)
		for _, n := range b.nodes {
			m.at = n.Op
			n.run(f)
		}
		end := b.end
		if end == nil {
			f.stop(ErrUnsupported, "ends a block in a way that the interpreter does not know")
		}
		if f.at = end.Op; end.branch == nil {
			if isUnreachable(end.Op) {
				f.fail("was reached")
			}
			return end
		}
		taken := f.choose(end)
		b = end.successors[taken]
		f.assign(b.args, end.passed[taken])
	}
}

// assign copies registers, all at once.
func (f *frame) assign(to, from []int32) {
	if len(from) == 1 {
		f.values[to[0]] = f.values[from[0]]
		return
	}
	f.scratch = f.scratch[:0]
	for _, register := range from {
		f.scratch = append(f.scratch, f.values[register])
	}
	f.put(to, f.scratch)
}

func (f *frame) put(registers []int32, values []Value) {
	for i, v := range values {
		f.values[registers[i]] = v
	}
}

func (f *frame) gather(registers []int32) []Value {
	values := make([]Value, len(registers))
	for i, register := range registers {
		values[i] = f.values[register]
	}
	return values
}

// runRegion runs a region with the given arguments, and returns what it yields.
func (f *frame) runRegion(entry *block, args ...Value) []Value {
	at := f.at
	f.put(entry.args, args)
	yielded := f.gather(f.enter(entry).in)
	f.at = at
	return yielded
}
