package ir

import "github.com/irscope/irscope/ir/num"

func (w *Writer) scalar(t Type, bits num.Int) {
	if float, ok := t.(*FloatType); ok {
		w.Buf = num.FloatFromBits(float.Format, bits).AppendText(w.Buf)
		return
	}
	w.integer(t, bits)
}

func (a *DenseAttr) writeElem(w *Writer, i int) {
	elem := ElemOf(a.typ)
	pair, isComplex := elem.(*ComplexType)
	switch {
	case a.Strings != nil:
		w.Quoted(a.Strings[i])
	case isComplex:
		w.Str("(")
		w.scalar(pair.Elem, a.scalar(pair.Elem, 2*i))
		w.Str(",")
		w.scalar(pair.Elem, a.scalar(pair.Elem, 2*i+1))
		w.Str(")")
	default:
		w.scalar(elem, a.scalar(elem, i))
	}
}

// writeNested writes the elements of shape that start at index first, and returns the next index.
func (a *DenseAttr) writeNested(w *Writer, shape []int64, first int) int {
	if len(shape) == 0 {
		a.writeElem(w, first)
		return first + 1
	}
	w.Str("[")
	for i := range int(shape[0]) {
		w.Comma(i)
		first = a.writeNested(w, shape[1:], first)
	}
	w.Str("]")
	return first
}

func (a *DenseAttr) writeElems(w *Writer, allowHex bool) {
	hexAbove := int64(100)
	if w.HexAbove != nil {
		hexAbove = *w.HexAbove
	}
	isLong := hexAbove >= 0 && int64(a.Len()) > hexAbove
	switch {
	case a.IsSplat():
		a.writeElem(w, 0)
	case a.Len() == 0:
	case allowHex && a.Strings == nil && isLong:
		w.Hex(a.packed())
	default:
		a.writeNested(w, ShapeOf(a.typ).Shape, 0)
	}
}

// packed returns the data as its hexadecimal form has it, with a bit for each i1.
func (a *DenseAttr) packed() string {
	if Width(ElemOf(a.typ)) != 1 {
		return a.Data
	}
	bits := make([]byte, (len(a.Data)+7)/8)
	for i, bit := range []byte(a.Data) {
		bits[i/8] |= bit << (i % 8)
	}
	return string(bits)
}

// elided writes a placeholder if a constant is too large to show.
func (w *Writer) elided(elements *DenseAttr) bool {
	if w.ElideAbove == nil || elements.IsSplat() || int64(elements.Len()) <= *w.ElideAbove {
		return false
	}
	w.Str("dense_resource<__elided__>")
	return true
}

func (a *DenseAttr) writeValue(w *Writer) {
	if !w.elided(a) {
		w.Str("dense<")
		a.writeElems(w, true)
		w.Str(">")
	}
}

func (a *SparseAttr) writeValue(w *Writer) {
	if w.elided(a.Indices) || w.elided(a.Values) {
		return
	}
	w.Str("sparse<")
	if a.Indices.Len() > 0 {
		a.Indices.writeElems(w, false)
		w.Str(", ")
		a.Values.writeElems(w, true)
	}
	w.Str(">")
}

func (a *ResourceAttr) writeValue(w *Writer) {
	if w.Refer != nil {
		w.Refer(a) // so that the printer appends the blob to the file
	}
	w.Str("dense_resource<")
	w.Name(a.Resource.Name)
	w.Str(">")
}

func (a *DenseAttr) Write(w *Writer) {
	a.writeValue(w)
	w.trailingType(a.typ)
}

func (a *SparseAttr) Write(w *Writer) {
	a.writeValue(w)
	w.trailingType(a.typ)
}

func (a *ResourceAttr) Write(w *Writer) {
	a.writeValue(w)
	w.trailingType(a.typ)
}

func (a *DenseAttr) String() string    { return Text(a) }
func (a *SparseAttr) String() string   { return Text(a) }
func (a *ResourceAttr) String() string { return Text(a) }
