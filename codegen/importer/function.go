package importer

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// A function imports one body after another.
type function struct {
	*module
	*mir.Builder
	op     *ir.Op         // being imported
	values [][]*mir.Value // the leaves of each value, by its Slot
	room   []*mir.Value   // for those lists
	blocks []*mir.Block   // by the Slot of a block

	leaves  map[ir.Type][]leaf
	layouts map[*llvm.StructType]structLayout
}

// parts returns the leaves of a value.
func (f *function) parts(v *ir.Value) []*mir.Value { return f.values[v.Slot] }

// of returns the one leaf of a value that is not an aggregate.
func (f *function) of(v *ir.Value) *mir.Value { return f.parts(v)[0] }

// arg returns an operand of an op whose operands are plain arguments, as those of a function of mathematics are.
func (f *function) arg(i int) *mir.Value { return f.of(f.op.Operand(i)) }

func (f *function) flatten(values []*ir.Value) []*mir.Value {
	leaves := f.newList(len(values))[:0]
	for _, v := range values {
		leaves = append(leaves, f.parts(v)...)
	}
	return leaves
}

func (f *function) args() []*mir.Value { return f.flatten(f.op.Operands()) }

// newList cuts a list from a larger one, which saves an allocation for each op.
func (f *function) newList(n int) []*mir.Value {
	const chunk = 1024
	if len(f.room) < n {
		f.room = make([]*mir.Value, max(n, chunk))
	}
	list := f.room[:n:n]
	f.room = f.room[n:]
	return list
}

func (f *function) bind(v *ir.Value, leaves []*mir.Value) {
	v.Slot = int32(len(f.values))
	f.values = append(f.values, leaves)
}

// yield gives the op's result its leaves.
func (f *function) yield(leaves ...*mir.Value) {
	f.bind(f.op.Result(0), append(f.newList(len(leaves))[:0], leaves...))
}

// mapLeaves returns a value for each leaf of a type.
func (f *function) mapLeaves(t ir.Type, value func(i int, l leaf) *mir.Value) []*mir.Value {
	leaves := f.leavesOf(t)
	list := f.newList(len(leaves))
	for i, l := range leaves {
		list[i] = value(i, l)
	}
	return list
}

// resultType returns the type of a result that is not an aggregate.
func (f *function) resultType() mir.Type { return f.typeOf(f.op.Type()) }

func (f *function) start(sym *mir.Symbol) {
	body := mir.NewFunc(sym)
	f.Builder = body.NewBuilder(body.Blocks[0])
	f.op = sym.Origin
	f.values = f.values[:0]
	f.blocks = f.blocks[:0]
	f.Origin = sym.Origin
}

// define imports a body. The arguments of its blocks become phis, which branches fill as they are imported.
func (f *function) define(sym *mir.Symbol) {
	f.start(sym)
	if (llvm.FuncOp{Op: f.op}).FunctionType().Variadic {
		fail(f.op, "defines a variadic function, which the back end does not support")
	}
	order := f.op.Region(0).PostOrder()
	slices.Reverse(order)
	f.receive(order[0].Args(), f.Params())
	for i, block := range order {
		block.Slot = int32(i)
		if i == 0 {
			f.blocks = append(f.blocks, f.Block)
			continue
		}
		f.blocks = append(f.blocks, f.Func.NewBlock())
		for _, arg := range block.Args() {
			f.bind(arg, f.mapLeaves(arg.Type(), func(_ int, l leaf) *mir.Value {
				return f.Func.NewPhi(f.blocks[i], l.Type, block.First())
			}))
		}
	}
	for i, block := range order {
		f.At(f.blocks[i])
		for op := range block.Ops() {
			f.importOp(op)
		}
	}
	f.Func.Analyze()
}

func (f *function) importOp(op *ir.Op) {
	f.op, f.Origin, f.Flags = op, op, 0
	rule := rules()[op.Def]
	if rule == nil {
		unsupported(op)
	}
	rule(f)
}
