package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Rotate moves the test of each loop from its top to its bottom, with a copy
// in front as a guard. That saves a jump in each pass, and code in the
// preheader then runs only if the body does.
//
//	header:  i = phi 0, next;  branch i < n, body, exit          branch 0 < n, body, exit
//	body:    next = i + 1;  jump header                        body:  i = phi 0, next
//	                                                             next = i + 1;  branch next < n, body, exit
//
// The exit is then reached from two places, so the header's values must get there through phis.
func Rotate(f *mir.Func) {
	dedicateExits(f)
	exits := make([]*mir.Block, len(f.Loops)) // for the loops to rotate
	for _, l := range f.Loops {
		if from, to := l.Exit(); from == l.Header && canRotate(l) {
			exits[l.Index] = to
		}
	}
	closeLoops(f, exits)
	c := newCloner(f.NewBuilder(nil))
	for _, l := range f.Loops {
		if exits[l.Index] != nil {
			rotate(c, l, exits[l.Index])
		}
	}
	f.Analyze()
}

func canRotate(l *mir.Loop) bool {
	const maxTest = 16
	if l.Latch() == nil || len(l.Latch().Succs) != 1 {
		return false
	}
	test := body(l.Header)
	return len(test) <= maxTest && !slices.ContainsFunc(test, (*mir.Value).MustStay)
}

// closeLoops makes code after each loop that has an entry in exits reach the
// loop's values through phis in that block, which only the loop leads to.
func closeLoops(f *mir.Func, exits []*mir.Block) {
	closed := make([]*mir.Value, f.NumValues())
	var values []*mir.Value
	for _, b := range f.Blocks {
		values = append(values[:0], b.Values...)
		for _, v := range values {
			for i, arg := range v.Args {
				isNewPhi := int(v.ID) >= len(closed)
				if isNewPhi || arg.Block.Depth() == 0 {
					continue
				}
				l, user := arg.Block.Loop, b
				if v.Op == mir.Phi {
					user = b.Preds[i]
				}
				if exit := exits[l.Index]; exit != nil && !l.Contains(user) {
					if closed[arg.ID] == nil {
						closed[arg.ID] = f.NewPhi(exit, arg.Type, arg.Origin, arg)
					}
					v.Args[i] = closed[arg.ID]
				}
			}
		}
	}
}

func rotate(c *cloner, l *mir.Loop, exit *mir.Block) {
	header := l.Header
	test, outputs := header.Terminator(), inputsFrom(header, exit)
	cond, exitsOnTrue := test.Args[0], header.Succs[0] == exit
	makeJump(header, exit)
	for _, pred := range header.Preds {
		c.At(pred)
		c.cloneFrom(header, inputsFrom(pred, header))
		stay := c.of(cond)
		if exitsOnTrue {
			stay = c.Not(stay)
		}
		branch := pred.Terminator()
		branch.Op, branch.Args = mir.Branch, []*mir.Value{stay}
		branch.Origin = test.Origin
		mir.AddEdge(pred, exit, c.all(outputs)...)
	}
	clear(c.copies)
}
