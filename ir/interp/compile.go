package interp

// A function is compiled once for each machine, so that running an op costs one call of a closure and no look-up:
//
//	%sum = arith.addi %a, %b : i32    →    func(f *Frame) { f.Values[2] = add(f.Values[0], f.Values[1]) }
//
// Each SSA value of the function, in any of its regions, has a register of its own. So a region sees the values around
// it without any copying, and a value is still in its register wherever it dominates.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/scalar"
)

// A Register is the place of an SSA value in [Frame.Values].
type Register int32

// A function is the compiled form of a callable op, or of a global's initializer.
type function struct {
	registers map[*ir.Value]Register
	blocks    map[*ir.Block]*Block
	entry     *Block
	idle      []*Frame // of calls that have ended
}

// A Block is the compiled form of a block.
type Block struct {
	Args  []Register
	nodes []*Node // those that run
	end   *Node   // the terminator
}

// A Node is one op, with the registers of its operands and results.
type Node struct {
	*ir.Op
	In, Out []Register
	Entries []*Block // of each region; nil for one that is empty

	owner  *function
	run    Action
	branch *branch // if it is one
}

// Register returns the register of a value that the op can see, or that is defined within it.
func (n *Node) Register(v *ir.Value) Register { return n.owner.registerOf(v) }

// Registers is like Register, for several values.
func (n *Node) Registers(values []*ir.Value) []Register { return n.owner.registersOf(values) }

func (fn *function) registerOf(v *ir.Value) Register {
	register, known := fn.registers[v]
	if !known {
		register = Register(len(fn.registers))
		fn.registers[v] = register
	}
	return register
}

func (fn *function) registersOf(values []*ir.Value) []Register {
	registers := make([]Register, len(values))
	for i, v := range values {
		registers[i] = fn.registerOf(v)
	}
	return registers
}

func (m *Machine) compile(op *ir.Op) *function {
	if known := m.functions[op]; known != nil {
		return known
	}
	fn := &function{registers: map[*ir.Value]Register{}, blocks: map[*ir.Block]*Block{}}
	fn.entry = m.compileBlock(fn, op.Body())
	m.functions[op] = fn
	return fn
}

func (m *Machine) compileBlock(fn *function, source *ir.Block) *Block {
	if source == nil || fn.blocks[source] != nil {
		return fn.blocks[source]
	}
	b := &Block{Args: fn.registersOf(source.Args())}
	fn.blocks[source] = b
	for op := range source.Ops() {
		n := &Node{Op: op, owner: fn, In: fn.registersOf(op.Operands()), Out: fn.registersOf(op.Results())}
		for _, region := range op.Regions() {
			n.Entries = append(n.Entries, m.compileBlock(fn, region.Entry()))
		}
		if op.Has(ir.Terminator) {
			b.end, n.branch = n, m.compileBranch(n)
		}
		// Most terminators only name values, for the op around them or for a successor.
		if !op.Has(ir.Terminator) || m.Semantics.tables.Ops[op.Def] != nil {
			n.run = m.compileOp(n)
			b.nodes = append(b.nodes, n)
		}
	}
	return b
}

func (m *Machine) compileOp(n *Node) Action {
	run := m.compilerOf(n.Op)(m, n)
	if needsSizes(n.Op) {
		run = guarded(n, hasSizes, run)
	}
	if claimsSizes(n.Op) {
		run = followed(n, run, hasClaimedSizes)
	}
	if m.options.Strict {
		run = guarded(n, m.positionsDoNotWrap(n.Op), run)
	}
	if m.options.Comparable {
		run = m.recorded(n, run)
	}
	return run
}

func (m *Machine) compilerOf(op *ir.Op) Compiler {
	if encoded := findEncodedTensor(op); encoded != nil {
		return Unsupported("has a %v, whose encoding the interpreter does not know", encoded)
	}
	switch supplied := m.Semantics.tables.Ops[op.Def]; {
	case supplied != nil:
		return supplied
	case op.Has(ir.ConstantLike):
		return Once(func(x Exec) Value { return x.Constant(x.Type(), ir.ConstantOf(x.Result(0))) })
	case scalar.Of(op.Def) != nil:
		return Elementwise(scalar.Of(op.Def))
	case ir.Implements[ir.Call](op.Def):
		return compileCall
	}
	return Unsupported("has no meaning that the interpreter knows")
}

func findEncodedTensor(op *ir.Op) ir.Type {
	for _, values := range [...][]*ir.Value{op.Operands(), op.Results()} {
		for _, v := range values {
			if tensor, ok := v.Type().(*ir.TensorType); ok && tensor.Encoding != nil {
				return tensor
			}
		}
	}
	return nil
}

// needsSizes reports whether an op may fault on a tensor of dynamic shape, and does more than hand it on.
func needsSizes(op *ir.Op) bool {
	isDynamic := func(v *ir.Value) bool { return ir.Is[*ir.TensorType](v.Type()) && !ir.ShapeOf(v.Type()).IsStatic() }
	if !slices.ContainsFunc(op.Operands(), isDynamic) {
		return false
	}
	handsItOn := op.Has(ir.Terminator) || ir.Implements[ir.Call](op.Def) || ir.Implements[ir.RegionBranch](op.Def)
	choosesOne := op.Has(ir.Elementwise) && op.Operand(0).Type() == ir.I1
	return !handsItOn && !choosesOne && !ir.IsPure(op)
}

// hasSizes stops at a tensor that is poison as a whole. One of static shape has poison in its elements instead.
func hasSizes(x Exec) {
	for i, operand := range x.Operands() {
		if x.Arg(i).Poison() != nil && ir.Is[*ir.TensorType](operand.Type()) {
			x.Observe(x.Arg(i), "needs the sizes of")
		}
	}
}

// claimsSizes reports whether the type of an op's result states sizes that the verifier may have had to take on trust.
func claimsSizes(op *ir.Op) bool {
	if op.NumResults() != 1 || op.NumOperands() == 0 || !isTensorOrMemref(op.Type()) || op.Is(builtin.Cast) {
		return false
	}
	claimed := ir.ShapeOf(op.Type()).Shape
	return ir.CountDynamic(claimed) < len(claimed)
}

func hasClaimedSizes(x Exec) {
	result := x.Given(0)
	if result.Poison() != nil { // it has no sizes to be wrong
		return
	}
	if !slices.EqualFunc(result.Shape(), x.ResultShape(), ir.CompatibleSizes) {
		x.Fail("gives sizes %v, which its type %v rules out", result.Shape(), x.Type())
	}
}
