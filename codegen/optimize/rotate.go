package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Rotate moves the test of each loop from its top to its bottom, with a copy
// in front as a guard. That saves a jump in each pass, and code in the
// preheader then runs only if the body does.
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
	test := body(l.Header)
	return l.Latch() != nil && len(l.Latch().Succs) == 1 && len(test) <= maxTest &&
		!slices.ContainsFunc(test, func(v *mir.Value) bool { return v.Op.Pinned() || v.Flags&mir.Volatile != 0 })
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
				if arg.IsConstant() || arg.Block.Loop == nil || int(v.ID) >= len(closed) {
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
		branch.Op, branch.Args, branch.Origin = mir.Branch, []*mir.Value{stay}, test.Origin
		mir.AddEdge(pred, exit, c.all(outputs)...)
	}
	clear(c.copies)
}

// A counter is a header phi that grows by the same amount in each pass.
type counter struct {
	phi, first, next, step *mir.Value
}

func counterOf(l *mir.Loop, phi *mir.Value) (counter, bool) {
	if phi.Op != mir.Phi || phi.Block != l.Header || l.Latch() == nil {
		return counter{}, false
	}
	first, next := l.Incoming(phi)
	if next.Op != mir.Add || next.Args[0] != phi || !isInvariant(l, next.Args[1]) {
		return counter{}, false
	}
	return counter{phi, first, next, next.Args[1]}, true
}

// countedLoop recognises a loop of one block that goes on while the next value
// of a counter is less than a limit.
func countedLoop(l *mir.Loop) (c counter, limit *mir.Value, ok bool) {
	if len(l.Blocks) != 1 || len(l.Header.Succs) != 2 || l.Header.Succs[0] != l.Header {
		return c, nil, false
	}
	test := l.Header.Terminator().Args[0]
	if test.Op != mir.Cmp || test.Cond() != mir.Less || test.Args[0].Op != mir.Add {
		return c, nil, false
	}
	c, ok = counterOf(l, test.Args[0].Args[0])
	return c, test.Args[1], ok && c.next == test.Args[0] && isInvariant(l, test.Args[1])
}

// Unroll replaces short loops of a known length by copies of their body.
func Unroll(f *mir.Func) {
	const maxNest = 3
	for range maxNest {
		changed := false
		for _, l := range f.Loops {
			if trips := shortTripCount(l); trips > 0 {
				unroll(f, l, trips)
				changed = true
			}
		}
		if !changed {
			return
		}
		f.Analyze()
		Simplify(f)
	}
}

// shortTripCount returns how often a loop that is worth unrolling runs, or 0.
func shortTripCount(l *mir.Loop) int {
	const maxTrips, maxUnrolled = 8, 1500 // in thirds of an instruction
	c, limit, ok := countedLoop(l)
	if !ok || c.first.Op != mir.Const || c.step.Op != mir.Const || limit.Op != mir.Const || limit.Type.Bits() > 64 {
		return 0
	}
	size := 0
	for _, v := range body(l.Header) {
		if size++; v.Type != mir.I64 { // most arithmetic on addresses will fold away
			size += 2
		}
	}
	for trips := 1; trips <= maxTrips && (trips == 1 || trips*size <= maxUnrolled); trips++ {
		if limit.Type.Wrap(c.first.Imm+int64(trips)*c.step.Imm) >= limit.Imm {
			return trips
		}
	}
	return 0
}

// unroll copies all passes but the last into the preheader, and cuts the back edge.
func unroll(f *mir.Func, l *mir.Loop, trips int) {
	c := newCloner(f.NewBuilder(l.Preheader))
	carried := inputsFrom(l.Preheader, l.Header)
	for range trips - 1 {
		c.cloneFrom(l.Header, carried)
		carried = c.all(inputsFrom(l.Header, l.Header))
	}
	makeJump(l.Header, l.Header)
	for i, phi := range l.Header.Phis() {
		phi.Args[0] = carried[i]
	}
}
