package mir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A Line is one line of a listing, at any stage of the back end.
type Line struct {
	Text      string
	Origin    *ir.Op // may be nil
	LoopDepth int
}

// Listing returns the function as text. Values keep their numbers from one
// stage to the next, so that listings can be compared.
func (f *Func) Listing() []Line {
	lines := []Line{{Text: "func @" + QuoteName(f.Sym.Name) + " {", Origin: f.Sym.Origin}}
	for _, b := range f.Blocks {
		lines = append(lines, Line{Text: b.String() + ":", LoopDepth: b.Depth()})
		for _, v := range b.Values {
			lines = append(lines, Line{"  " + v.Text(), v.Origin, b.Depth()})
		}
	}
	return append(lines, Line{Text: "}"})
}

// QuoteName returns the name of a symbol, in quotes unless it is a plain identifier.
func QuoteName(name string) string {
	for i, c := range name {
		letter := c == '_' || c == '.' || c|0x20 >= 'a' && c|0x20 <= 'z'
		if !letter && (i == 0 || c < '0' || c > '9') {
			return strconv.Quote(name)
		}
	}
	return name
}

func (b *Block) String() string { return "b" + strconv.Itoa(int(b.ID)) }

// String returns v as it reads in an argument list.
func (v *Value) String() string {
	switch {
	case !v.IsConstant():
		return "v" + strconv.Itoa(int(v.ID))
	case v.Op == Addr:
		return "@" + QuoteName(v.Sym.Name)
	case v.Op == Undef:
		return "undef"
	case v.Op == Splat:
		return "splat(" + v.Args[0].String() + ")"
	case v.Op == Build:
		return "[" + strings.Join(v.argTexts(), ", ") + "]"
	case v.Type == I1:
		return strconv.FormatBool(v.Imm != 0)
	}
	if x, ok := v.Float(); ok {
		return strconv.FormatFloat(x, 'g', -1, v.Type.Bits())
	}
	return strconv.FormatInt(v.Imm, 10)
}

func (v *Value) argTexts() []string {
	texts := make([]string, len(v.Args))
	for i, arg := range v.Args {
		texts[i] = arg.String()
		if v.Op == Phi {
			texts[i] = fmt.Sprintf("[%v: %v]", v.Block.Preds[i], arg)
		}
	}
	return texts
}

// Text returns the instruction that defines v.
func (v *Value) Text() string {
	name, args := v.Op.String(), v.argTexts()
	switch {
	case v.Op == Cmp || v.Op == FCmp:
		name += "." + v.Cond().String()
	case v.Op == Round:
		name += "." + Rounding(v.Imm).String()
	case v.Op == Math:
		name = MathFunc(v.Imm).String()
	case v.Op == Native:
		name = v.Sym.Name
	case v.Op >= Jump:
		for _, succ := range v.Block.Succs {
			args = append(args, succ.String())
		}
	}
	if v.Op.has(showsImm) {
		args = append(args, strconv.FormatInt(v.Imm, 10))
	}
	if v.Type != Void {
		name = fmt.Sprintf("%v: %v = %s", v, v.Type, name)
	}
	return strings.TrimSpace(name + " " + strings.Join(args, ", "))
}
