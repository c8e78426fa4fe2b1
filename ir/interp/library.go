package interp

import (
	"bytes"
	"math"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp/printout"
)

// callLibrary runs a function of the C library, of mlir-runner's utilities, or of a dialect.
// It takes memrefs as llvm passes them, so one version serves every level.
func (x Exec) callLibrary(callee *ir.Op, operands []*ir.Value, values []Value) {
	var args []Value
	for i, v := range values {
		args = x.appendArgument(args, operands[i].Type(), v)
	}
	name, byPointer := strings.CutPrefix(callee.SymbolName(), "_mlir_ciface_")
	var text bytes.Buffer
	known := x.callOnMemrefs(&text, name, args, byPointer) ||
		x.callOfDialect(name, args) ||
		x.callC(&text, name, args) ||
		x.callUtility(&text, name, args)
	if !known {
		x.Stop(ErrUnsupported, "calls @%s, which has no body and is not in the runtime library", callee.SymbolName())
	}
	x.Print(text.Bytes())
}

// appendArgument appends the leaves of an argument. A tensor is passed as bufferization would pass it.
func (m *Machine) appendArgument(args []Value, t ir.Type, v Value) []Value {
	tensor, isTensor := t.(*ir.TensorType)
	if !isTensor {
		return m.Leaves(args, t, v)
	}
	ranked := ofRank(int64(len(v.Shape())), tensor.Elem)
	buffer := m.NewBuffer(ranked, v)
	if tensor.Unranked {
		return m.Leaves(args, ir.UnrankedMemRef(tensor.Elem, nil), buffer)
	}
	return m.Leaves(args, ranked, buffer)
}

func (x Exec) callOfDialect(name string, args []Value) (known bool) {
	for i := range x.Semantics.supports {
		external := x.Semantics.supports[i].External
		if external != nil && external(x, name, args) {
			return true
		}
	}
	return false
}

func (x Exec) callC(text *bytes.Buffer, name string, args []Value) bool {
	result := int64(0)
	switch name {
	case "malloc", "aligned_alloc", "_mlir_memref_to_llvm_alloc":
		result = int64(x.Allocate(x.Int(args[len(args)-1]), OnHeap))
	case "calloc":
		size := ir.MulSizes(x.Int(args[0]), x.Int(args[1]))
		result = int64(x.Allocate(size, OnHeap))
		x.FillBytes(uint64(result), x.Zero(ir.I8), size)
	case "free", "_mlir_memref_to_llvm_free":
		x.Free(x.Address(args[0]))
	case "memcpy", "memmove":
		x.CopyBytes(x.Address(args[0]), x.Address(args[1]), x.Int(args[2]))
		result = x.Int(args[0])
	case "puts":
		text.WriteString(x.cString(args[0]) + "\n")
	case "putchar":
		text.WriteByte(byte(x.Int(args[0])))
	case "printf":
		written, err := printout.Printf(text, x.cString(args[0]), &variadic{x.Machine, args[1:]})
		if err != nil {
			x.Stop(ErrUnsupported, "can't print: %v", err)
		}
		result = int64(written)
	case "abort":
		x.Abort("aborted the program")
	default:
		return false
	}
	if len(x.Out) > 0 {
		x.Give(Int(WidthOf(x.Type()), result))
	}
	return true
}

func (m *Machine) cString(p Value) string {
	var text []byte
	for address := m.Address(p); ; address++ {
		c := byte(m.Observe(m.LoadScalar(address, 8), "prints").Uint64())
		if c == 0 {
			return string(text)
		}
		text = append(text, c)
	}
}

// variadic yields the arguments of a printf.
type variadic struct {
	m    *Machine
	args []Value
}

func (v *variadic) next() (arg Value) {
	if len(v.args) == 0 {
		v.m.Fail("passes too few arguments for its format")
	}
	arg, v.args = v.args[0], v.args[1:]
	return arg
}

func (v *variadic) Int() uint64             { return v.m.Observe(v.next(), "prints").Uint64() }
func (v *variadic) Float() float64          { return math.Float64frombits(v.Int()) }
func (v *variadic) String() (string, error) { return v.m.cString(v.next()), nil }
