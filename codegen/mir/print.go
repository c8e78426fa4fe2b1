package mir

import (
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
)

// A Listing is the text of a function at any stage of the back end, with its lines one after another.
type Listing struct {
	Text  []byte
	Lines []Line
}

// A Line is one line of a listing.
type Line struct {
	End       int    // in the text
	Origin    *ir.Op // may be nil
	LoopDepth int
}

// Grow makes room for some more lines.
func (l *Listing) Grow(lines int) {
	const typicalLine = 32
	l.Text, l.Lines = slices.Grow(l.Text, lines*typicalLine), slices.Grow(l.Lines, lines)
}

// End makes a line of the text that has been added since the last.
func (l *Listing) End(origin *ir.Op, loopDepth int) {
	l.Lines = append(l.Lines, Line{len(l.Text), origin, loopDepth})
}

// Listing returns the function as text. Values keep their numbers from one
// stage to the next, so that listings can be compared.
func (f *Func) Listing() Listing {
	var l Listing
	l.Grow(f.Size() + len(f.Blocks) + 2)
	l.Text = append(l.Text, "func @"+QuoteName(f.Sym.Name)+" {"...)
	l.End(f.Sym.Origin, 0)
	for _, b := range f.Blocks {
		l.Text = append(b.appendName(l.Text), ':')
		l.End(nil, b.Depth())
		for _, v := range b.Values {
			l.Text = v.appendText(append(l.Text, "  "...))
			l.End(v.Origin, b.Depth())
		}
	}
	l.Text = append(l.Text, '}')
	l.End(nil, 0)
	return l
}

// QuoteName returns the name of a symbol, in quotes unless it is a plain identifier.
func QuoteName(name string) string {
	for i, c := range name {
		isLetter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		isLaterDigit := i > 0 && c >= '0' && c <= '9'
		if !isLetter && !isLaterDigit && c != '_' && c != '.' {
			return strconv.Quote(name)
		}
	}
	return name
}

func (b *Block) String() string { return string(b.appendName(nil)) }

func (b *Block) appendName(dst []byte) []byte {
	return strconv.AppendInt(append(dst, 'b'), int64(b.ID), 10)
}

// String returns v as it reads in an argument list.
func (v *Value) String() string { return string(v.appendName(nil)) }

func (v *Value) appendName(dst []byte) []byte {
	switch {
	case !v.IsConstant():
		return strconv.AppendInt(append(dst, 'v'), int64(v.ID), 10)
	case v.Op == Addr:
		return append(append(dst, '@'), QuoteName(v.Sym.Name)...)
	case v.Op == Undef:
		return append(dst, "undef"...)
	case v.Op == Splat:
		return append(v.appendArgs(append(dst, "splat("...)), ')')
	case v.Op == Build:
		return append(v.appendArgs(append(dst, '[')), ']')
	case v.Type == I1:
		return strconv.AppendBool(dst, v.Imm != 0)
	}
	if x, ok := v.Float(); ok {
		return strconv.AppendFloat(dst, x, 'g', -1, v.Type.Bits())
	}
	return strconv.AppendInt(dst, v.Imm, 10)
}

func (v *Value) appendArgs(dst []byte) []byte {
	for i, arg := range v.Args {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		if v.Op == Phi {
			dst = append(v.Block.Preds[i].appendName(append(dst, '[')), ": "...)
			dst = append(arg.appendName(dst), ']')
		} else {
			dst = arg.appendName(dst)
		}
	}
	return dst
}

// Text returns the instruction that defines v.
func (v *Value) Text() string { return string(v.appendText(nil)) }

func (v *Value) appendText(dst []byte) []byte {
	if v.Type != Void {
		dst = append(v.appendName(dst), ": "...)
		dst = append(v.Type.appendName(dst), " = "...)
	}
	dst = append(dst, v.mnemonic()...)
	separator := " "
	if len(v.Args) > 0 {
		dst = v.appendArgs(append(dst, separator...))
		separator = ", "
	}
	if v.Op.IsTerminator() {
		for _, succ := range v.Block.Succs {
			dst = succ.appendName(append(dst, separator...))
			separator = ", "
		}
	}
	if v.Op.has(showsImm) {
		dst = strconv.AppendInt(append(dst, separator...), v.Imm, 10)
	}
	return dst
}

func (v *Value) mnemonic() string {
	switch v.Op {
	case Cmp, FCmp:
		return v.Op.String() + "." + v.Cond().String()
	case Round:
		return v.Op.String() + "." + Rounding(v.Imm).String()
	case Math:
		return MathFunc(v.Imm).String()
	case Native:
		return v.Sym.Name
	}
	return v.Op.String()
}
