package interp

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp/printout"
)

// These stand in for the utility libraries of mlir-runner.

// floatNamed returns the type that ends the name of a utility function, as in printF32, or nil.
func floatNamed(suffix string) *ir.FloatType {
	for _, t := range [...]ir.Type{ir.F16, ir.BF16, ir.F32, ir.F64} {
		if strings.EqualFold(suffix, t.String()) {
			return t.(*ir.FloatType)
		}
	}
	return nil
}

func (x Exec) callUtility(text *bytes.Buffer, name string, args []Value) bool {
	elapsed := time.Since(x.start)
	if x.options.Comparable {
		elapsed = 0
	}
	floatType := floatNamed(strings.TrimPrefix(name, "print"))
	switch {
	case name == "rtclock":
		x.Give(Float(ir.F64, elapsed.Seconds()))
	case name == "nanoTime":
		x.Give(Index(elapsed.Nanoseconds()))
	case name == "printFlops": // to standard error, which nobody reads here
	case name == "printString":
		text.WriteString(x.cString(args[0]))
	case name == "memrefCopy":
		x.copyElements(args[2], args[1], x.Int(args[0]))
	case floatType != nil:
		text.Write(x.AppendNumber(nil, floatType, args[0]))
	default:
		bits := uint64(0)
		if len(args) > 0 && strings.HasPrefix(name, "print") {
			bits = x.Observe(args[0], "prints").Uint64()
		}
		printed, ok := printout.AppendScalar(nil, name, bits)
		text.Write(printed)
		return ok
	}
	return true
}

// copyElements copies between two unranked memrefs, given their addresses. It moves bytes and not
// values, since it can't know which bytes of an element are padding.
func (m *Machine) copyElements(to, from Value, elementSize int64) {
	viewAt := func(pointer Value) View {
		view := *m.Load(m.Address(pointer), m.LayoutOf(ir.UnrankedMemRef(ir.I8, nil))).View()
		view.Elem = &Layout{Size: elementSize}
		return view
	}
	target, source := viewAt(to), viewAt(from)
	if !slices.Equal(target.Sizes, source.Sizes) {
		m.Fail("copies sizes %v to sizes %v", source.Sizes, target.Sizes)
	}
	for at := range m.Points(source.Sizes) {
		m.CopyBytes(target.Address(at), source.Address(at), elementSize)
	}
}

func (x Exec) callOnMemrefs(text *bytes.Buffer, name string, args []Value, byPointer bool) (known bool) {
	if printer, ok := printout.LookupMemrefPrinter(name); ok {
		x.printMemref(text, printer, args, byPointer)
		return true
	}
	suffix, verifies := strings.CutPrefix(name, "verifyMemRef")
	if verifies && !byPointer && printout.ElementSize(suffix) > 0 {
		x.Give(Index(x.countDifferences(suffix, args)))
		return true
	}
	return false
}

func (x Exec) printMemref(text *bytes.Buffer, printer printout.MemrefPrinter, args []Value, byPointer bool) {
	elem := ir.Int(8 * printer.ElementSize)
	t := ir.UnrankedMemRef(elem, nil)
	if printer.Rank >= 0 {
		t = ofRank(int64(printer.Rank), elem)
	}
	var v Value
	if byPointer {
		v = x.Load(x.Address(args[0]), x.LayoutOf(t))
	} else {
		v, _ = x.FromLeaves(t, args)
	}
	given := v.View()
	shown := printout.Memref{Base: given.Aligned, Offset: given.Offset, Sizes: given.Sizes, Strides: given.Strides}
	if x.options.Comparable { // where the elements lie is for bufferization to choose
		v = x.NewBuffer(ofRank(int64(len(shown.Sizes)), elem), x.Contents(v))
		shown = printout.Memref{Sizes: v.View().Sizes, Strides: v.View().Strides}
	}
	_ = printer.Print(text, shown, func(position int64) ([]byte, error) { // nothing here returns an error
		loaded := x.Load(v.View().Aligned+uint64(position*v.View().Elem.Size), v.View().Elem)
		return x.Observe(loaded, "prints").AppendBytes(nil), nil
	})
}

// countDifferences compares two unranked memrefs, floats with a tolerance. It returns -1 if their sizes differ.
func (x Exec) countDifferences(suffix string, args []Value) (count int64) {
	t := ir.UnrankedMemRef(ir.Int(8*printout.ElementSize(suffix)), nil)
	got, args := x.FromLeaves(t, args)
	want, _ := x.FromLeaves(t, args)
	if !slices.Equal(got.Shape(), want.Shape()) {
		return -1
	}
	float := floatNamed(suffix)
	for at := range x.Points(got.Shape()) {
		a, b := x.Element(got, at), x.Element(want, at)
		same := x.Observe(a, "compares") == x.Observe(b, "compares")
		if float != nil {
			u, v := x.Float(float, a), x.Float(float, b)
			same = math.Abs(u-v) <= 1e-6*max(math.Abs(u), math.Abs(v))
		}
		if !same {
			count++
		}
	}
	return count
}
