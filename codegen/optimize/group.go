package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Vectorizing and partial unrolling both put a loop that does several passes at once in front of the original one:
//
//	if safe and n - i >= 4 {
//	  end = i + ((n - i) & -4)
//	  do { passes i to i+3;  i += 4 } while i < end
//	  if i >= n goto exit
//	}
//	do { pass i;  i += 1 } while i < n
//
// This file builds that frame, and a grouping fills it. The original loop stays as it is. If code after it uses its
// values, it is always left the last pass, so those uses need no change.

// A groupedLoop is a loop of one block that counts by one. Loops that do several of its passes at once can go in
// front of it, and it then does only the passes that are left.
type groupedLoop struct {
	counter
	loop    *mir.Loop
	limit   *mir.Value
	escapes bool // one of its values is used after it
}

// A grouping is a way to do several passes at once. It has a value of its own for each phi of the loop.
type grouping interface {
	start(phi, first *mir.Value) *mir.Value
	// fill writes one group of passes, and returns the next of the carried values.
	fill(carried []*mir.Value) []*mir.Value
	// finish returns what a phi goes on with after the last group.
	finish(phi, first, last *mir.Value) *mir.Value
}

// groupableLoops returns the loops of a function that can be grouped.
func groupableLoops(f *mir.Func) (loops []groupedLoop) {
	escapes := make([]bool, len(f.Loops))
	for v := range f.Values {
		for _, arg := range v.Args {
			if arg.Block != v.Block && arg.Block.Depth() > 0 {
				escapes[arg.Block.Loop.Index] = true
			}
		}
	}
	for _, l := range f.Loops {
		if c, limit, ok := countedLoop(l); ok && c.step.Is(1) && c.phi.Type == mir.I64 {
			loops = append(loops, groupedLoop{c, l, limit, escapes[l.Index]})
		}
	}
	return loops
}

// newBuilder returns a builder in the preheader.
func (g groupedLoop) newBuilder(f *mir.Func) *mir.Builder {
	b := f.NewBuilder(g.loop.Preheader)
	b.Origin = g.loop.Header.Terminator().Origin
	return b
}

// addLoop puts a loop over groups of some passes, a power of two, between the builder's block and the header.
// It runs only if safe holds. The builder is left in the header's new preheader.
func (g groupedLoop) addLoop(b *mir.Builder, passes int, safe *mir.Value, how grouping) {
	f, header, before := b.Func, g.loop.Header, b.Block
	join := f.SplitEdge(before, header)
	loop, after := f.NewBlock(), f.NewBlock()
	g.loop.Preheader = join
	phis, firsts := header.Phis(), inputsFrom(join, header)
	counting := slices.Index(phis, g.phi)
	count := b.Op(mir.Sub, g.limit, firsts[counting])
	if g.escapes {
		count = b.OpImm(mir.Add, count, -1) // the last pass is the old loop's, so its values stay right
	}
	end := b.Op(mir.Add, firsts[counting], b.OpImm(mir.And, count, -int64(passes)))
	enter := b.Op(mir.And, safe, b.CompareImm(mir.GreaterEqual, count, int64(passes)))

	starts := make([]*mir.Value, len(phis))
	for i, phi := range phis {
		starts[i] = how.start(phi, firsts[i])
		f.NewPhi(loop, starts[i].Type, phi.Origin)
	}
	before.Terminator().Op, before.Terminator().Args = mir.Branch, []*mir.Value{enter}
	mir.AddEdge(before, loop, starts...)
	slices.Reverse(before.Succs)

	b.At(loop)
	nexts := how.fill(slices.Clone(loop.Phis()))
	b.Branch(b.Compare(mir.Less, nexts[counting], end), loop, after)
	for i, phi := range loop.Phis() {
		phi.Args = append(phi.Args, nexts[i])
	}

	b.At(after)
	for i, phi := range phis {
		resumed := end
		if i != counting {
			resumed = how.finish(phi, firsts[i], nexts[i])
		}
		phi.Args[header.PredIndex(join)] = f.NewPhi(join, phi.Type, phi.Origin, firsts[i], resumed)
	}
	g.resume(b, join, end)
	b.At(join)
}

// resume ends the block after a new loop: it goes on to the next loop unless no pass is left.
func (g groupedLoop) resume(b *mir.Builder, next *mir.Block, reached *mir.Value) {
	if g.escapes {
		b.Jump(next)
		return
	}
	exit := g.loop.Header.Succs[1]
	outputs := inputsFrom(g.loop.Header, exit)
	b.Emit(mir.Branch, mir.Void, 0, b.Compare(mir.Less, reached, g.limit))
	mir.AddEdge(b.Block, next)
	mir.AddEdge(b.Block, exit, outputs...)
}
