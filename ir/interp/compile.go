package interp

import (
	"maps"
	"sync"

	"github.com/irscope/irscope/ir"
)

// A function is the compiled form of a callable op, or of a global's initializer.
type function struct {
	registers map[*ir.Value]int32
	blocks    map[*ir.Block]*block
	entry     *block
}

type block struct {
	args  []int32
	nodes []*node // without the terminator
	end   *node
}

// A node is one op, with the registers of its operands and results.
type node struct {
	*ir.Op
	in, out []int32
	regions []*block // the entry of each; nil if it is empty
	run     func(f *frame)

	branch     ir.Branch
	successors []*block
	passed     [][]int32
}

// A frame holds the registers of one call.
type frame struct {
	*Machine
	*function
	values  []Value
	scratch []Value
	// iteration is the position in the loops of the running linalg op, and mask what vector.mask applies.
	iteration []int64
	mask      Value
}

// A compiler resolves what it can of an op, once, and returns what runs it.
type compiler func(m *Machine, n *node) func(f *frame)

// An exec is an op as it runs. Ops whose speed matters little are written against it.
type exec struct {
	*frame
	*node
}

// plainly returns the compiler for an op that resolves nothing ahead.
func plainly(run func(x exec)) compiler {
	return func(_ *Machine, n *node) func(*frame) { return func(f *frame) { run(exec{f, n}) } }
}

// giving is like plainly, for an op with one result.
func giving(result func(x exec) Value) compiler {
	return plainly(func(x exec) { x.values[x.out[0]] = result(x) })
}

var nothing = plainly(func(exec) {})

type compilers = map[*ir.OpDef]compiler

// compilerFor is set on first use, since the compilers refer back to it.
var (
	compilerFor     compilers
	gatherCompilers sync.Once
)

func (m *Machine) compile(op *ir.Op) *function {
	if known := m.functions[op]; known != nil {
		return known
	}
	gatherCompilers.Do(func() {
		compilerFor = compilers{}
		for _, table := range []compilers{
			controlOps(), loopOps(), affineOps(), complexOps(), memrefOps(), tensorOps(), bufferizationOps(), linalgOps(),
			vectorOps(), vectorReductionOps(), vectorMemoryOps(), llvmArithmeticOps(), llvmAggregateOps(), llvmMemoryOps(),
		} {
			maps.Copy(compilerFor, table)
		}
	})
	fn := &function{registers: map[*ir.Value]int32{}, blocks: map[*ir.Block]*block{}}
	fn.entry = m.compileBlock(fn, op.Body())
	m.functions[op] = fn
	return fn
}

func (fn *function) registersOf(values []*ir.Value) []int32 {
	registers := make([]int32, len(values))
	for i, v := range values {
		if _, known := fn.registers[v]; !known {
			fn.registers[v] = int32(len(fn.registers))
		}
		registers[i] = fn.registers[v]
	}
	return registers
}

func (m *Machine) compileBlock(fn *function, source *ir.Block) *block {
	if source == nil || fn.blocks[source] != nil {
		return fn.blocks[source]
	}
	b := &block{args: fn.registersOf(source.Args())}
	fn.blocks[source] = b
	for op := range source.Ops() {
		n := &node{Op: op, in: fn.registersOf(op.Operands()), out: fn.registersOf(op.Results())}
		for _, region := range op.Regions() {
			n.regions = append(n.regions, m.compileBlock(fn, region.Entry()))
		}
		if op.Has(ir.Terminator) {
			b.end = m.compileTerminator(fn, n)
		} else {
			n.run, b.nodes = compilerOf(op.Def)(m, n), append(b.nodes, n)
		}
	}
	return b
}

func compilerOf(def *ir.OpDef) compiler {
	if known := compilerFor[def]; known != nil {
		return known
	}
	if general := generalCompiler(def); general != nil {
		return general
	}
	return plainly(func(x exec) { x.stop(ErrUnsupported, "has no meaning that the interpreter knows") })
}

func (m *Machine) compileTerminator(fn *function, n *node) *node {
	if n.branch, _ = ir.As[ir.Branch](n.Op); n.branch != nil {
		for i, successor := range n.Successors() {
			n.successors, n.passed = append(n.successors, m.compileBlock(fn, successor)), append(n.passed, fn.registersOf(n.branch.Passed(i)))
		}
	}
	return n
}

// enter runs a region from its entry, and returns the terminator that leaves it.
func (f *frame) enter(b *block) *node {
	for {
		f.spend(int64(len(b.nodes)) + 1)
		for _, n := range b.nodes {
			f.at = n.Op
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

func (f *frame) get(v *ir.Value) Value { return f.values[f.registers[v]] }

func (f *frame) getAll(values []*ir.Value) []Value { return f.gather(f.registersOf(values)) }

func (f *frame) ints(values []*ir.Value) []int64 { return f.integers(f.getAll(values)) }

func (f *frame) mixed(list []ir.Mixed) []int64 {
	numbers := make([]int64, len(list))
	for i, m := range list {
		if m.Value != nil {
			numbers[i] = f.integer(f.get(m.Value))
		} else {
			numbers[i], _ = m.Int()
		}
	}
	return numbers
}

func (x exec) arg(i int) Value               { return x.values[x.in[i]] }
func (x exec) args() []Value                 { return x.gather(x.in) }
func (x exec) input(name string) Value       { return x.get(x.Input(name)) }
func (x exec) inputInts(name string) []int64 { return x.ints(x.Inputs(name)) }
func (x exec) give(results ...Value)         { x.put(x.out, results) }
func (x exec) resultShape() []int64          { return ir.ShapeOf(x.Type()).Shape }

// sizes returns the shape of the result, with the named input for its dynamic dimensions.
func (x exec) sizes(input string) []int64 {
	return x.mixed(ir.JoinMixed(x.resultShape(), x.Inputs(input)))
}
