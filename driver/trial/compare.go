package trial

import (
	"cmp"
	"fmt"
	"iter"
	gomath "math"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

// narrowestFloatIn returns the least width among the floats in a type, or 0.
func narrowestFloatIn(semantics *interp.Semantics, of ir.Type) (width int) {
	scalars, _ := semantics.ScalarsOf(ir.ElemOf(of))
	for _, t := range scalars {
		if ir.Is[*ir.FloatType](t) {
			width = narrower(width, ir.Width(t))
		}
	}
	return width
}

// narrower returns the lesser of two widths, where 0 stands for none.
func narrower(a, b int) int { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// compare returns how a run falls short of the one before it, or nil.
func compare(input Input, before, after *Outcome, tolerant bool) *Counterexample {
	differs := func(what, was, is string) *Counterexample {
		return &Counterexample{input, what, was, is, before, tolerant}
	}
	switch {
	case before.isAborted() && after.Err == nil:
		return differs("the run", "aborted, because "+describe(before.Err), "completed")
	case before.isAborted(): // a pass may move an op that faults to just before the abort
		return nil
	case after.isAborted():
		return differs("the run", "completed", "aborted: "+describe(after.Err))
	case after.Err != nil:
		return differs("the run", "well defined", "undefined: "+describe(after.Err))
	}
	width := exactly
	if tolerant {
		width = cmp.Or(input.floatWidth, 64)
	}
	was, is := strings.Split(before.Printed, "\n"), strings.Split(after.Printed, "\n")
	for i := range max(len(was), len(is)) {
		if i >= len(was) || i >= len(is) || !sameLine(was[i], is[i], width) {
			return differs(fmt.Sprintf("line %d of the output", i+1), lineOf(was, i), lineOf(is, i))
		}
	}
	for i, want := range before.Values {
		got := after.Values[i]
		isReshaped := len(want.Shape) > 1 && !slices.Equal(got.Shape, want.Shape)
		if isReshaped || len(got.Elems) != len(want.Elems) {
			return differs("the shape of "+want.Name, fmt.Sprint(want.Shape), fmt.Sprint(got.Shape))
		}
	}
	for want, got := range counterparts(input, before, after) {
		if at := want.firstDifference(got, width); at >= 0 {
			return differs(want.Name+want.subscript(at), want.Text(at), got.Text(at))
		}
	}
	return nil
}

// counterparts yields each value of one run with the same of another.
// It leaves out a global that a step has removed, or stores in another form.
func counterparts(input Input, before, after *Outcome) iter.Seq2[Observed, Observed] {
	return func(yield func(want, got Observed) bool) {
		for i, want := range before.Values {
			if !yield(want, after.Values[i]) {
				return
			}
		}
		for _, name := range input.globals {
			want, got := before.Globals[name], after.Globals[name]
			isAlike := len(want.Elems) == len(got.Elems) && sameWidths(want.Types, got.Types) && want.isCustom == got.isCustom
			if isAlike && !yield(want, got) {
				return
			}
		}
	}
}

// keepPoison makes poison of whatever was so before. The value that one step happens to give it does not bind the next.
func keepPoison(input Input, before, after *Outcome) {
	for want, got := range counterparts(input, before, after) {
		for i, elem := range want.Elems[:min(len(want.Elems), len(got.Elems))] {
			if elem.Poison() != nil {
				got.Elems[i] = elem
			}
		}
	}
}

// lineOf quotes a line of output, with its floats as a program would print them if that loses nothing.
func lineOf(lines []string, i int) string {
	if i >= len(lines) {
		return "absent"
	}
	line := lines[i]
	for _, word := range words(line) {
		if x, err := strconv.ParseFloat(word, 64); err == nil && strings.Contains(word, "e") {
			line = strings.Replace(line, word, strconv.FormatFloat(x, 'g', -1, 64), 1)
		}
	}
	return strconv.Quote(line)
}

func words(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,()[]", r) })
}

func sameLine(was, is string, width int) bool {
	return was == is || width != exactly && slices.EqualFunc(words(was), words(is), func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		areFloats := strings.ContainsAny(a+b, ".e") || a == "-0" || b == "-0"
		return a == b || errX == nil && errY == nil && areFloats && isClose(x, y, x, min(width, 32))
	})
}

// exactly, as the width of float whose tolerance applies, means that none does.
const exactly = 0

// narrowestFloat returns the least width among the floats that some functions compute, or 0.
func narrowestFloat(semantics *interp.Semantics, symbols []*ir.Op) (width int) {
	for _, symbol := range symbols {
		for op := range symbol.Walk() {
			for _, v := range op.Results() {
				width = narrower(width, narrowestFloatIn(semantics, v.Type()))
			}
		}
	}
	return width
}

// isClose allows an error of half a format's digits, relative to a scale, since sums may cancel.
func isClose(x, y, scale float64, width int) bool {
	tolerance := 0.5
	switch {
	case width > 32:
		tolerance = 1e-8
	case width == 32:
		tolerance = 3e-4
	case width > 8:
		tolerance = 0.05
	}
	return x == y || gomath.Abs(x-y) <= tolerance*max(1, gomath.Abs(scale))
}

// formatAt returns the format of scalar i, or nil if it is no float.
func (o Observed) formatAt(i int) *num.Format {
	if float, ok := o.Types[i%len(o.Types)].(*ir.FloatType); ok {
		return float.Format
	}
	return nil
}

// largestFloat returns the greatest magnitude among the floats that are finite and not poison.
func (o Observed) largestFloat() (largest float64) {
	for i, elem := range o.Elems {
		format := o.formatAt(i)
		if format == nil || elem.Poison() != nil {
			continue
		}
		if x := num.FloatFromBits(format, elem.Bits); x.IsFinite() {
			largest = max(largest, gomath.Abs(x.Float64()))
		}
	}
	return largest
}

// firstDifference returns the first scalar that was not poison and is not kept, or -1.
func (o Observed) firstDifference(got Observed, width int) int {
	tolerant, scale := width != exactly, 0.0
	if tolerant {
		scale = o.largestFloat()
	}
	for i, want := range o.Elems {
		have := got.Elems[i]
		same := want.Bits == have.Bits
		if format := o.formatAt(i); !same && format != nil {
			x, y := num.FloatFromBits(format, want.Bits), num.FloatFromBits(format, have.Bits)
			areClose := tolerant && isClose(x.Float64(), y.Float64(), scale, min(width, format.Width))
			same = areClose || x.IsNaN() && y.IsNaN()
		}
		if want.Poison() == nil && (have.Poison() != nil || !same) {
			return i
		}
	}
	return -1
}

// subscript returns the position of the element that scalar i is in, or part of.
func (o Observed) subscript(i int) string {
	if len(o.Shape) == 0 {
		return ""
	}
	perElement := int64(len(o.Elems)) / interp.Volume(o.Shape)
	at := shapes.Delinearize(int64(i)/perElement, o.Shape)
	return strings.ReplaceAll(fmt.Sprint(at), " ", ", ")
}

// Text returns scalar i.
func (o Observed) Text(i int) string {
	switch v := o.Elems[i]; {
	case v.Poison() != nil:
		return fmt.Sprintf("poison ('%s' on line %d %s)", v.Poison().Op.Name(), v.Poison().Op.Loc.Line, v.Poison().Why)
	case o.formatAt(i) != nil:
		digitsOf := max(32, min(v.Bits.Width(), 64))
		return strconv.FormatFloat(num.FloatFromBits(o.formatAt(i), v.Bits).Float64(), 'g', -1, digitsOf)
	default:
		return string(v.Bits.AppendDecimal(nil, v.Bits.Width() > 1))
	}
}

// String returns the first scalars, as a list unless there is only one.
func (o Observed) String() string {
	const most = 64
	texts := make([]string, min(len(o.Elems), most))
	for i := range texts {
		texts[i] = o.Text(i)
	}
	if len(o.Elems) > most {
		texts = append(texts, "...")
	}
	if len(o.Shape) == 0 && len(texts) == 1 {
		return texts[0]
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
