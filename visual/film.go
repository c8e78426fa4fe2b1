package visual

import (
	"cmp"
	"context"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

const (
	// filmLines is about how many lines of listings one replay prints.
	filmLines = 100_000
	// Past wholeLines, a frame shows only the function that its rewrite is in.
	wholeLines = 2000
)

// A Frame is the IR before and after one rewrite.
type Frame struct{ Before, After *Listing }

// A Reel is a run of rewrites, by index, whose frames come from one replay. Within
// a reel values keep their names from one rewrite to the next.
type Reel struct{ From, To int }

func (t *Trace) chooseFrames(step *Step) {
	t.frameLines = max(len(step.Before.Lines), len(step.After.Lines))
	functions := step.After.Functions()
	t.narrow = t.frameLines > wholeLines && len(functions) > 1
	if t.narrow {
		t.frameLines = 0
		for _, function := range functions {
			t.frameLines = max(t.frameLines, function.To-function.From)
		}
	}
}

// ReelOf returns the reel that holds the rewrite at an index.
func (t *Trace) ReelOf(index int) Reel {
	length := max(filmLines/(2*t.frameLines+1), 1)
	from := index / length * length
	return Reel{from, min(from+length, len(t.Rewrites))}
}

// Film runs a step again, and returns the frames of a reel.
func (c *Compilation) Film(ctx context.Context, trace *Trace, reel Reel) ([]Frame, error) {
	frames, frameOf := make([]Frame, reel.To-reel.From), map[int]int{}
	for i, rewrite := range trace.Rewrites[reel.From:reel.To] {
		frameOf[rewrite.serial] = i
	}
	d := c.newDebugger(trace.step)
	d.number = c.numberingPassingOps()
	windows := make([]window, len(frames))
	d.onAttempt = func(serial int, op *ir.Op) {
		i, wanted := frameOf[serial]
		switch {
		case !wanted:
		case op != nil:
			if trace.narrow {
				windows[i] = windowOn(d.module.Body().Ancestor(op))
			}
			frames[i].Before = d.shoot(windows[i])
		default:
			frames[i].After = d.shoot(windows[i])
			if i == len(frames)-1 {
				panic(passes.Stop{Err: errStopped})
			}
		}
	}
	if err := d.replay(ctx); frames[len(frames)-1].After == nil {
		return nil, cmp.Or(err, errWentDifferently)
	}
	return frames, nil
}

// numberingPassingOps gives negative numbers to the ops that come and go within a
// pass, which have none in the timeline.
func (c *Compilation) numberingPassingOps() func(ir.OpID) Op {
	passing := map[ir.OpID]Op{}
	return func(id ir.OpID) Op {
		if number := cmp.Or(c.number(id), passing[id]); number != 0 {
			return number
		}
		passing[id] = Op(-1 - len(passing))
		return passing[id]
	}
}

// A window is the ops of the module's body between two others, so that it also
// shows what takes their place. The zero window is the whole module.
type window struct{ previous, next *ir.Op }

func windowOn(op *ir.Op) window {
	if op == nil {
		return window{}
	}
	return window{op.Prev(), op.Next()}
}

// shoot prints a window in the middle of a pass, when the IR may not be valid.
func (d *debugger) shoot(w window) *Listing {
	if w == (window{}) {
		d.names.update(d.module)
		return d.print(d.module, syntax.PrintOptions{Name: d.names.name, Unverified: true})
	}
	listing, op := &Listing{Identity: ByOp}, d.module.Body().First()
	if w.previous != nil {
		op = w.previous.Next()
	}
	for ; op != nil && op != w.next; op = op.Next() {
		d.names.updateScope(op, d.names.of)
		part := d.print(op, syntax.PrintOptions{Name: d.names.name, Unverified: true, LocalScope: true})
		listing.Lines = append(listing.Lines, part.Lines...)
	}
	return listing
}
