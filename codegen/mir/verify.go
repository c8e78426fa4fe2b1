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
	case (v.Op >= Jump) != (position == len(b.Values)-1):
		return errors.New("a block has one terminator, at its end")
	case v.Op == Phi && (position >= len(b.Phis()) || len(v.Args) != len(b.Preds)):
		return errors.New("a phi stands first, with one argument for each predecessor")
	}
	for i, arg := range v.Args {
		switch {
		case arg.IsConstant():
		case v.Op == Phi && arg.Block.Dominates(b.Preds[i]) && slices.Contains(arg.Block.Values, arg):
		case v.Op == Phi || !defined[arg.ID] || !arg.Block.Dominates(b):
			return fmt.Errorf("%v is not available", arg)
		}
	}
	return nil
}

func verifyTypes(v *Value) error {
	for i, arg := range v.Args {
		same := v.Op == Phi || v.Op == Select && i > 0 || v.Op >= Add && v.Op < Cmp || v.Op >= FAdd && v.Op < FCmp
		switch {
		case same && arg.Type != v.Type,
			v.Op.Lanewise() && v.Op != Select && arg.Type.Lanes() != v.Type.Lanes(),
			v.Op == Bitcast && arg.Type.TotalBits() != v.Type.TotalBits(),
			(v.Op == Cmp || v.Op == FCmp) && arg.Type != v.Args[0].Type,
			(v.Op == Splat || v.Op == Build) && arg.Type != v.Type.Elem():
			return fmt.Errorf("%v has type %v", arg, arg.Type)
		}
	}
	return nil
}
