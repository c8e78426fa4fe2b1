package ir

import "strconv"

// A Writer appends the text of types and attributes to one buffer.
type Writer struct {
	Buf []byte

	// Refer, if set, may write a reference in place of an attribute that a
	// file names elsewhere, such as #map, and reports whether it did.
	Refer func(Attr) bool
	// ElideAbove, if not nil, hides the data of constants with more elements.
	ElideAbove *int64
	// HexAbove replaces the default count of elements, 100, above which a
	// constant is written in hexadecimal. A negative count means never.
	HexAbove *int64
}

// Text returns the text of a type or attribute, without aliases.
func Text(x interface{ Write(*Writer) }) string {
	var w Writer
	x.Write(&w)
	return string(w.Buf)
}

// Str writes s as it is.
func (w *Writer) Str(s string) { w.Buf = append(w.Buf, s...) }

// Int writes n in decimal.
func (w *Writer) Int(n int64) {
	if uint64(n) < 10 {
		w.Buf = append(w.Buf, byte('0'+n))
		return
	}
	w.Buf = strconv.AppendInt(w.Buf, n, 10)
}

// Size writes a dimension, stride or offset, which may be [Dynamic].
func (w *Writer) Size(n int64) {
	if n == Dynamic {
		w.Str("?")
		return
	}
	w.Int(n)
}

// Comma writes the separator that precedes item i of a list.
func (w *Writer) Comma(i int) {
	if i > 0 {
		w.Buf = append(w.Buf, ',', ' ')
	}
}

// Sizes writes a list such as [4, ?, 1].
func (w *Writer) Sizes(list []int64) {
	w.Str("[")
	for i, n := range list {
		w.Comma(i)
		w.Size(n)
	}
	w.Str("]")
}

const hexDigits = "0123456789ABCDEF"

// Quoted writes a string literal.
func (w *Writer) Quoted(s string) {
	w.Str(`"`)
	for _, c := range []byte(s) {
		switch {
		case c == '\\':
			w.Str(`\\`)
		case c == '"' || c < ' ' || c > '~':
			w.Buf = append(w.Buf, '\\', hexDigits[c>>4], hexDigits[c&15])
		default:
			w.Buf = append(w.Buf, c)
		}
	}
	w.Str(`"`)
}

// Hex writes bytes as a quoted hexadecimal blob.
func (w *Writer) Hex(data string) {
	w.Str(`"0x`)
	for _, c := range []byte(data) {
		w.Buf = append(w.Buf, hexDigits[c>>4], hexDigits[c&15])
	}
	w.Str(`"`)
}

// Name writes a bare identifier, or a string literal if name is not one.
func (w *Writer) Name(name string) {
	bare := name != ""
	for i, c := range []byte(name) {
		letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_'
		mayFollow := c >= '0' && c <= '9' || c == '$' || c == '.'
		bare = bare && (letter || i > 0 && mayFollow)
	}
	if bare {
		w.Str(name)
	} else {
		w.Quoted(name)
	}
}

// Symbol writes @name.
func (w *Writer) Symbol(name string) {
	w.Str("@")
	w.Name(name)
}

// Type writes a type.
func (w *Writer) Type(t Type) {
	if t == nil {
		w.Str("<<NULL TYPE>>")
		return
	}
	t.Write(w)
}

// Types writes types with commas between them.
func (w *Writer) Types(types []Type) {
	for i, t := range types {
		w.Comma(i)
		w.Type(t)
	}
}

// ResultTypes writes what follows an arrow: one type bare, others in parentheses.
func (w *Writer) ResultTypes(types []Type) {
	if len(types) == 1 && !Is[*FunctionType](types[0]) {
		w.Type(types[0])
		return
	}
	w.Str("(")
	w.Types(types)
	w.Str(")")
}

// Attr writes an attribute, or its alias.
func (w *Writer) Attr(a Attr) {
	switch {
	case a == nil:
		w.Str("<<NULL ATTRIBUTE>>")
	case w.Refer == nil || !w.Refer(a):
		a.Write(w)
	}
}

// Untyped writes an attribute without its trailing type, which the context implies.
func (w *Writer) Untyped(a Attr) {
	if literal, ok := a.(interface{ writeValue(*Writer) }); ok {
		literal.writeValue(w)
		return
	}
	w.Attr(a)
}

// Terse writes an attribute, leaving out the types that a bare number has anyway.
func (w *Writer) Terse(a Attr) {
	if typed, ok := a.(TypedAttr); ok && typed.Type() == I64 {
		w.Untyped(a)
		return
	}
	if float, ok := a.(*FloatAttr); ok && float.typ == F64 {
		start := len(w.Buf)
		float.writeValue(w)
		if w.Buf[start+1] == 'x' { // without its type, this would read back as an integer
			w.Str(" : f64")
		}
		return
	}
	w.Attr(a)
}

// Entry writes one entry of a dictionary.
func (w *Writer) Entry(entry NamedAttr) {
	w.Name(entry.Name)
	if entry.Value != Unit {
		w.Str(" = ")
		w.Attr(entry.Value)
	}
}

// Entries writes a dictionary in the given order.
func (w *Writer) Entries(entries []NamedAttr) {
	w.Str("{")
	for i, entry := range entries {
		w.Comma(i)
		w.Entry(entry)
	}
	w.Str("}")
}
