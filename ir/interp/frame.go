package interp

// A Frame holds the registers of one call.
type Frame struct {
	*Machine
	*function
	Values  []Value // by [Register]
	scratch []Value
	// stackBase is the number of stack allocations that were live when the call began.
	stackBase int
}

// push begins a call.
func (m *Machine) push(fn *function) (f *Frame) {
	m.depth++
	if m.depth > maxCallDepth {
		m.Stop(ErrLimit, "nests calls deeper than the limit of %d", maxCallDepth)
	}
	if last := len(fn.idle) - 1; last >= 0 {
		f, fn.idle = fn.idle[last], fn.idle[:last]
	} else {
		m.Spend(int64(len(fn.registers) / 8))
		f = &Frame{Machine: m, function: fn, Values: make([]Value, len(fn.registers))}
	}
	f.stackBase = len(m.stack)
	return f
}

// pop ends a call, and keeps its frame for the next.
func (f *Frame) pop() {
	f.PopStack(f.stackBase)
	f.depth--
	f.idle = append(f.idle, f)
}

// Enter runs a region from its entry, whose arguments are set, and returns the terminator that leaves it.
func (f *Frame) Enter(b *Block) *Node {
	m := f.Machine
	for {
		m.Spend(int64(len(b.nodes)) + 1)
		for _, n := range b.nodes {
			m.Running = n.Op
			n.run(f)
		}
		end := b.end
		if end == nil {
			m.Stop(ErrUnsupported, unknownEnding)
		}
		m.Running = end.Op
		if end.branch == nil {
			return end
		}
		taken := f.choose(end)
		b = taken.target
		f.Assign(b.Args, taken.passed)
	}
}

// RunRegion runs a region with the given arguments, and returns what it yields.
func (f *Frame) RunRegion(entry *Block, args ...Value) []Value {
	running := f.Running
	f.Put(entry.Args, args)
	yielded := f.gather(f.Enter(entry).In)
	f.Running = running
	return yielded
}

// Assign copies registers, all at once: two may swap their values.
func (f *Frame) Assign(to, from []Register) {
	if len(from) == 1 {
		f.Values[to[0]] = f.Values[from[0]]
		return
	}
	f.scratch = f.scratch[:0]
	for _, register := range from {
		f.scratch = append(f.scratch, f.Values[register])
	}
	f.Put(to, f.scratch)
}

// Put sets registers.
func (f *Frame) Put(registers []Register, values []Value) {
	for i, v := range values {
		f.Values[registers[i]] = v
	}
}

func (f *Frame) gather(registers []Register) []Value {
	values := make([]Value, len(registers))
	for i, register := range registers {
		values[i] = f.Values[register]
	}
	return values
}
