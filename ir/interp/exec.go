package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// An Exec is an op as it runs. It has the methods of the op, of the frame and of the machine.
type Exec struct {
	*Frame
	*Node
}

// Exec returns an op as it runs in this frame.
func (f *Frame) Exec(n *Node) Exec { return Exec{f, n} }

// Get returns what an SSA value holds.
func (f *Frame) Get(v *ir.Value) Value { return f.Values[f.registers[v]] }

// GetAll is like Get, for several values.
func (f *Frame) GetAll(values []*ir.Value) []Value {
	held := make([]Value, len(values))
	for i, v := range values {
		held[i] = f.Get(v)
	}
	return held
}

// GetInts returns the integers that some SSA values hold, none of which may be poison.
func (f *Frame) GetInts(values []*ir.Value) []int64 {
	numbers := make([]int64, len(values))
	for i, v := range values {
		numbers[i] = f.Int(f.Get(v))
	}
	return numbers
}

// GetMixed is like GetInts, for a list of which some are constants.
func (f *Frame) GetMixed(list []ir.Mixed) []int64 {
	numbers := make([]int64, len(list))
	for i, entry := range list {
		if entry.Value != nil {
			numbers[i] = f.Int(f.Get(entry.Value))
		} else {
			numbers[i], _ = entry.Int()
		}
	}
	return numbers
}

// CameFromOutside reports whether an SSA value is an argument of the call that began the run.
func (f *Frame) CameFromOutside(v *ir.Value) bool {
	return f.depth == 1 && slices.Contains(f.entry.Args, f.registers[v])
}

// Arg returns the value of operand i.
func (x Exec) Arg(i int) Value { return x.Values[x.In[i]] }

// Args returns the values of all operands, in a new list.
func (x Exec) Args() []Value { return x.gather(x.In) }

// Give sets the results.
func (x Exec) Give(results ...Value) { x.Put(x.Out, results) }

// Given returns result i, once it is set.
func (x Exec) Given(i int) Value { return x.Values[x.Out[i]] }

// Finish gives the destinations that an op has written, if they are tensors. A memref is changed in place, and is no result.
func (x Exec) Finish(destinations ...Value) {
	x.Give(slices.DeleteFunc(destinations, Value.IsBuffer)...)
}

// ResultShape returns the shape that the type of the first result states.
func (x Exec) ResultShape() []int64 { return ir.ShapeOf(x.Type()).Shape }

// ResultSizes returns that shape, with some operands for its dynamic dimensions.
func (x Exec) ResultSizes(dynamic []*ir.Value) []int64 {
	return x.GetMixed(ir.JoinMixed(x.ResultShape(), dynamic))
}

// YieldFrom runs one of the op's regions, unless it is empty, and gives what it yields.
func (x Exec) YieldFrom(region int) {
	if entry := x.Entries[region]; entry != nil {
		x.Assign(x.Out, x.Enter(entry).In)
	}
}

// Either yields from the op's first region if a condition holds, and else from its second.
func (x Exec) Either(condition bool) {
	if condition {
		x.YieldFrom(0)
	} else {
		x.YieldFrom(1)
	}
}

// An IntList reads a list of constants and integer registers, into a buffer that it reuses.
type IntList struct {
	numbers []int64
	dynamic []dynamicInt
}

type dynamicInt struct {
	position int32
	register Register
}

// MixedList compiles [Frame.GetMixed].
func (n *Node) MixedList(list []ir.Mixed) *IntList {
	l := &IntList{numbers: make([]int64, len(list))}
	for i, entry := range list {
		if entry.Value != nil {
			l.dynamic = append(l.dynamic, dynamicInt{int32(i), n.Register(entry.Value)})
		} else {
			l.numbers[i], _ = entry.Int()
		}
	}
	return l
}

// IntList compiles [Frame.GetInts].
func (n *Node) IntList(values []*ir.Value) *IntList {
	list := make([]ir.Mixed, len(values))
	for i, v := range values {
		list[i].Value = v
	}
	return n.MixedList(list)
}

// Read returns the numbers, which the next call overwrites.
func (l *IntList) Read(f *Frame) []int64 {
	for _, d := range l.dynamic {
		l.numbers[d.position] = f.Observe(f.Values[d.register], "depends on").Int64()
	}
	return l.numbers
}
