package interp

import (
	"maps"
	"sync"

	"github.com/irscope/irscope/ir"
	mathops "github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// A function is the compiled form of a callable op, or of a global's initializer.
type function struct {
	registers map[*ir.Value]int32
	blocks    map[*ir.Block]*block
	entry     *block
	idle      []*frame // of calls that have ended
}

type block struct {
	args  []int32
	nodes []*node // without the terminator
	end   *node
}

// A node is one op, with the registers of its operands and results.
type node struct {
	*ir.Op
	owner   *function
	in, out []int32
	regions []*block // the entry of each; nil if it is empty
	run     func(f *frame)

	branch     ir.Branch
	successors []*block
	passed     [][]int32
}

// A compiler resolves what it can of an op, once, and returns what runs it.
type compiler func(m *Machine, n *node) func(f *frame)

// plainly returns the compiler for an op that resolves nothing ahead.
func plainly(run func(x exec)) compiler {
	return func(_ *Machine, n *node) func(*frame) { return func(f *frame) { run(exec{f, n}) } }
}

// giving is like plainly, for an op with one result.
func giving(result func(x exec) Value) compiler {
	return plainly(func(x exec) { x.values[x.out[0]] = result(x) })
}

// once is like giving, for an op whose result is the same each time.
func once(result func(x exec) Value) compiler {
	return func(_ *Machine, n *node) func(*frame) {
		out := n.out[0]
		return func(f *frame) {
			value := result(exec{f, n})
			n.run = func(f *frame) { f.values[out] = value }
			n.run(f)
		}
	}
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
		n := &node{Op: op, owner: fn, in: fn.registersOf(op.Operands()), out: fn.registersOf(op.Results())}
		for _, region := range op.Regions() {
			n.regions = append(n.regions, m.compileBlock(fn, region.Entry()))
		}
		if op.Has(ir.Terminator) {
			b.end = m.compileTerminator(fn, n)
		} else {
			n.run = followed(n, guarded(n, preconditionOf(op.Def), compilerOf(op)(m, n)), staticSizesHold(op))
			if m.options.Strict {
				n.run = strictly(n, n.run)
			}
			b.nodes = append(b.nodes, n)
		}
	}
	return b
}

func compilerOf(op *ir.Op) compiler {
	def := op.Def
	if encoded := tensor.FindEncoded(op); encoded != nil {
		return plainly(func(x exec) {
			x.stop(ErrUnsupported, "has a %v, whose encoding the interpreter does not know", encoded.Type())
		})
	}
	if mathops.IsApproximate(def) && ir.Width(ir.ElemOf(op.Result(0).Type())) > 64 {
		return plainly(func(x exec) { x.stop(ErrUnsupported, "is computed by the interpreter only to the precision of f64") })
	}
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
			n.successors = append(n.successors, m.compileBlock(fn, successor))
			n.passed = append(n.passed, fn.registersOf(n.branch.Passed(i)))
		}
	}
	return n
}
