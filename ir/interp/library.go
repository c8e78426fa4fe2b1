package interp

import (
	"bytes"
	gomath "math"
	"slices"
	"strings"
	"time"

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

func libmFunction(name string) *ir.OpDef {
	for _, stem := range []string{name, strings.TrimSuffix(name, "f")} {
		irregular := map[string]*ir.OpDef{
			"fabs": math.AbsF, "pow": math.PowF, "fmod": arith.RemF, "fmax": arith.MaxNumF, "fmin": arith.MinNumF,
		}
		if def := irregular[stem]; def != nil {
			return def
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
		written, _ := printout.Printf(text, x.cString(args[0]), &variadic{x.Machine, args[1:]})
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

func (x exec) callUtility(text *bytes.Buffer, name string, args []Value) bool {
	elapsed := time.Since(x.start)
	if x.options.Comparable {
		elapsed = 0
	}
	floatType := map[string]ir.Type{"printF16": ir.F16, "printBF16": ir.BF16, "printF32": ir.F32, "printF64": ir.F64}[name]
	switch {
	case name == "rtclock":
		x.give(Value{Bits: num.NewFloat(num.F64, elapsed.Seconds()).Bits()})
	case name == "nanoTime":
		x.give(index(elapsed.Nanoseconds()))
	case name == "printFlops": // to standard error, which nobody reads here
	case name == "printString":
		text.WriteString(x.cString(args[0]))
	case name == "memrefCopy":
		unranked := x.layoutOf(ir.UnrankedMemRef(ir.Int(8*int(x.integer(args[0]))), nil))
		x.copyInto(x.load(x.address(args[2]), unranked), x.load(x.address(args[1]), unranked))
	case floatType != nil:
		text.Write(x.appendNumber(nil, floatType, args[0]))
	default:
		bits := uint64(0)
		if len(args) > 0 && strings.HasPrefix(name, "print") {
			bits = x.observe(args[0], "prints").Uint64()
		}
		printed, ok := printout.AppendScalar(nil, name, bits)
		text.Write(printed)
		return ok
	}
	return true
}

func (x exec) printMemref(text *bytes.Buffer, printer printout.MemrefPrinter, args []Value, byPointer bool) {
	elem := ir.Int(8 * printer.ElementSize)
	t := ir.UnrankedMemRef(elem, nil)
	if printer.Rank >= 0 {
		t = ofRank(int64(printer.Rank), elem)
	}
	var v Value
	if byPointer {
		v = x.load(x.address(args[0]), x.layoutOf(t))
	} else {
		v, _ = x.FromLeaves(t, args)
	}
	shown := printout.Memref{Base: v.view().aligned, Offset: v.view().offset, Sizes: v.view().sizes, Strides: v.view().strides}
	if x.options.Comparable { // where the elements lie is for bufferization to choose
		v = x.NewBuffer(ofRank(int64(len(shown.Sizes)), elem), x.Contents(v))
		shown = printout.Memref{Sizes: v.view().sizes, Strides: v.view().strides}
	}
	_ = printer.Print(text, shown, func(position int64) ([]byte, error) { // nothing here returns an error
		loaded := x.load(v.view().aligned+uint64(position*v.view().elem.size), v.view().elem)
		return x.observe(loaded, "prints").AppendBytes(nil), nil
	})
}

// countDifferences compares two unranked memrefs, floats with a tolerance. It returns -1 if their sizes differ.
func (x exec) countDifferences(suffix string, args []Value) (count int64) {
	t := ir.UnrankedMemRef(ir.Int(8*printout.ElementSize(suffix)), nil)
	got, args := x.FromLeaves(t, args)
	want, _ := x.FromLeaves(t, args)
	if !slices.Equal(got.Shape(), want.Shape()) {
		return -1
	}
	format := map[string]*num.Format{"F16": num.F16, "BF16": num.BF16, "F32": num.F32, "F64": num.F64}[suffix]
	for at := range x.points(got.Shape()) {
		a, b := x.observe(x.element(got, at), "compares"), x.observe(x.element(want, at), "compares")
		same := a == b
		if format != nil {
			u, v := num.FloatFromBits(format, a).Float64(), num.FloatFromBits(format, b).Float64()
			same = gomath.Abs(u-v) <= 1e-6*max(gomath.Abs(u), gomath.Abs(v))
		}
		if !same {
			count++
		}
	}
	return count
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
