package interp

import (
	"bytes"
	gomath "math"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/interp/printout"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// callLibrary runs a function of the C library or of mlir-runner's utilities.
// It takes memrefs as llvm passes them, so one version serves every level.
func (x exec) callLibrary(callee *ir.Op, operands []*ir.Value, values []Value) {
	var args []Value
	for i, v := range values {
		t := operands[i].Type()
		if tensor, ok := t.(*ir.TensorType); ok { // as bufferization would pass it
			ranked := ofRank(int64(len(v.Shape())), tensor.Elem)
			if t, v = ranked, x.NewBuffer(ranked, v); tensor.Unranked {
				t = ir.UnrankedMemRef(tensor.Elem, nil)
			}
		}
		args = x.Leaves(args, t, v)
	}
	name, byPointer := strings.CutPrefix(callee.SymbolName(), "_mlir_ciface_")
	var text bytes.Buffer
	if printer, ok := printout.LookupMemrefPrinter(name); ok {
		x.printMemref(&text, printer, args, byPointer)
	} else if suffix, ok := strings.CutPrefix(name, "verifyMemRef"); ok && !byPointer && printout.ElementSize(suffix) > 0 {
		x.give(index(x.countDifferences(suffix, args)))
	} else if def := libmFunction(name); def != nil && len(args) == len(def.Inputs) {
		x.give(x.mapKernel(scalar.Of(def)(x.Op, 0), args...))
	} else if !x.callC(&text, name, args) && !x.callUtility(&text, name, args) {
		x.stop(ErrUnsupported, "calls @%s, which has no body and is not in the runtime library", callee.SymbolName())
	}
	x.write(text.Bytes())
}

// libmFunction returns the op that computes a function of C's math library, or nil.
func libmFunction(name string) *ir.OpDef {
	for _, stem := range []string{name, strings.TrimSuffix(name, "f")} {
		switch stem {
		case "fabs":
			return math.AbsF
		case "pow":
			return math.PowF
		case "fmod":
			return arith.RemF
		case "fmax":
			return arith.MaxNumF
		case "fmin":
			return arith.MinNumF
		}
		if def := (ir.Registry{math.Dialect}).Op("math." + stem); def != nil {
			return def
		}
	}
	return nil
}

func (x exec) callC(text *bytes.Buffer, name string, args []Value) bool {
	result := int64(0)
	switch name {
	case "malloc", "aligned_alloc", "_mlir_memref_to_llvm_alloc":
		result = int64(x.allocate(x.integer(args[len(args)-1]), onHeap))
	case "calloc":
		size := ir.MulSizes(x.integer(args[0]), x.integer(args[1]))
		result = int64(x.allocate(size, onHeap))
		x.fill(uint64(result), x.zero(ir.I8), size)
	case "free", "_mlir_memref_to_llvm_free":
		x.free(x.address(args[0]))
	case "memcpy", "memmove":
		x.move(x.address(args[0]), x.address(args[1]), x.integer(args[2]))
		result = x.integer(args[0])
	case "puts":
		text.WriteString(x.cString(args[0]) + "\n")
	case "putchar":
		text.WriteByte(byte(x.integer(args[0])))
	case "printf":
		written, err := printout.Printf(text, x.cString(args[0]), &variadic{x.Machine, args[1:]})
		if err != nil {
			x.stop(ErrUnsupported, "can't print: %v", err)
		}
		result = int64(written)
	case "abort":
		x.fail("aborted the program")
	default:
		return false
	}
	if len(x.out) > 0 {
		x.give(Value{Bits: num.NewInt(widthOf(x.Type()), result)})
	}
	return true
}

func (m *Machine) cString(p Value) string {
	var text []byte
	for address := m.address(p); ; address++ {
		c := byte(m.observe(m.loadScalar(address, 8), "prints").Uint64())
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
		v.m.fail("passes too few arguments for its format")
	}
	arg, v.args = v.args[0], v.args[1:]
	return arg
}

func (v *variadic) Int() uint64             { return v.m.observe(v.next(), "prints").Uint64() }
func (v *variadic) Float() float64          { return gomath.Float64frombits(v.Int()) }
func (v *variadic) String() (string, error) { return v.m.cString(v.next()), nil }
