package mir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks the invariants that every pass keeps. Analyze must be up to date.
func (f *Func) Verify() error {
	defined := make([]bool, f.numValues)
	for _, b := range f.Blocks {
		for i, v := range b.Values {
			err := verifyPlace(v, b, i, defined)
			if err == nil {
				err = verifyTypes(v)
			}
			if err != nil {
				return fmt.Errorf("@%s, %v, %s: %w", f.Sym.Name, b, v.Text(), err)
			}
			defined[v.ID] = true
		}
	}
	return nil
}

func verifyPlace(v *Value, b *Block, position int, defined []bool) error {
	switch {
	case v.Block != b:
		return errors.New("it names another block")
	case v.Op.IsTerminator() != (position == len(b.Values)-1):
		return errors.New("a block has one terminator, at its end")
	case v.Op == Phi && (position >= len(b.Phis()) || len(v.Args) != len(b.Preds)):
		return errors.New("a phi stands first, with one argument for each predecessor")
	}
	for i, arg := range v.Args {
		var isAvailable bool
		switch {
		case arg.IsConstant():
			continue
		case v.Op == Phi: // at the end of the predecessor
			isAvailable = arg.Block.Dominates(b.Preds[i]) && slices.Contains(arg.Block.Values, arg)
		default:
			isAvailable = defined[arg.ID] && arg.Block.Dominates(b)
		}
		if !isAvailable {
			return fmt.Errorf("%v is not available", arg)
		}
	}
	return nil
}

func verifyTypes(v *Value) error {
	for i, arg := range v.Args {
		if !takes(v, i, arg.Type) {
			return fmt.Errorf("%v has type %v", arg, arg.Type)
		}
	}
	return nil
}

// takes reports whether an argument of v may have a type.
func takes(v *Value, position int, t Type) bool {
	switch op := v.Op; {
	case op == Select:
		return position == 0 || t == v.Type
	case op.IsComparison():
		return t == v.Args[0].Type && t.Lanes() == v.Type.Lanes()
	case op == Phi, op.IsIntegerArithmetic(), op.IsFloatArithmetic():
		return t == v.Type
	case op == Bitcast:
		return t.TotalBits() == v.Type.TotalBits()
	case op.IsConversion():
		return t.Lanes() == v.Type.Lanes()
	case op == Splat, op == Build:
		return t == v.Type.Elem()
	}
	return true
}
