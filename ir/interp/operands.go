package interp

import "github.com/irscope/irscope/ir"

// An exec is an op as it runs. Ops whose speed matters little are written
// against it; the others find their registers once, when they are compiled.
type exec struct {
	*frame
	*node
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

// An intList reads a list of constants and integer registers, into a buffer that it reuses.
type intList struct {
	numbers []int64
	dynamic []dynamicInt
}

type dynamicInt struct{ position, register int32 }

func (n *node) mixedList(list []ir.Mixed) *intList {
	l := &intList{numbers: make([]int64, len(list))}
	for i, m := range list {
		if m.Value != nil {
			l.dynamic = append(l.dynamic, dynamicInt{int32(i), n.register(m.Value)})
		} else {
			l.numbers[i], _ = m.Int()
		}
	}
	return l
}

func (n *node) intList(values []*ir.Value) *intList {
	list := make([]ir.Mixed, len(values))
	for i, v := range values {
		list[i].Value = v
	}
	return n.mixedList(list)
}

func (l *intList) read(f *frame) []int64 {
	for _, d := range l.dynamic {
		l.numbers[d.position] = f.observe(f.values[d.register], "depends on").Int64()
	}
	return l.numbers
}

// register returns the register of one of the op's operands.
func (n *node) register(operand *ir.Value) int32 { return n.owner.registers[operand] }

// continuesChain reports whether an insertion may change an operand in place: the insertion
// before it made that copy, for this op alone.
func (n *node) continuesChain(operand int) bool {
	old := n.Operand(operand)
	return old.IsResultOf(n.Def) && old.Block() == n.Block() && old.SoleUse() != nil
}
