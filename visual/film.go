package visual

import (
	"cmp"
	"context"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// The IR between two rewrites of a pass is kept nowhere. To show it, the compilation is run again with a camera, which
// prints the IR before and after some attempts. Compilation is deterministic, so the nth attempt of the replay is the nth
// of the trace. One replay films a whole reel of neighbouring rewrites, since the user is likely to step to the next.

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
	cam := &camera{run: c.newReplay(), narrow: trace.narrow, frames: make([]Frame, reel.To-reel.From)}
	cam.number, cam.frameOf = c.numberingPassingOps(), map[int]*Frame{}
	for i, rewrite := range trace.Rewrites[reel.From:reel.To] {
		cam.frameOf[rewrite.serial] = &cam.frames[i]
	}
	err := cam.replay(ctx, trace.step, cam) // the camera stops it with an error once it has the last frame
	if last := cam.frames[len(cam.frames)-1]; last.After == nil {
		return nil, cmp.Or(err, errWentDifferently)
	}
	return cam.frames, nil
}

// A camera is an observer that prints the IR around some attempts.
type camera struct {
	*run
	narrow  bool
	frames  []Frame
	frameOf map[int]*Frame // by the serial of its attempt
	serials int
	open    []shot // one for each attempt under way
}

// A shot is a frame in the making, or zero for an attempt that is not filmed.
type shot struct {
	frame  *Frame
	window window
}

func (c *camera) begin(attempt rewrite.Attempt) {
	c.serials++
	s := shot{frame: c.frameOf[c.serials]}
	if s.frame != nil {
		if c.narrow {
			s.window = windowOn(c.module.Body().Ancestor(attempt.Op))
		}
		s.frame.Before = c.shoot(s.window)
	}
	c.open = append(c.open, s)
}

func (c *camera) end(bool) {
	if len(c.open) == 0 {
		return // it began in an earlier stage of the pass
	}
	s := c.open[len(c.open)-1]
	c.open = c.open[:len(c.open)-1]
	if s.frame != nil {
		s.frame.After = c.shoot(s.window)
	}
	if s.frame == &c.frames[len(c.frames)-1] {
		panic(passes.Stop{Err: errStopped})
	}
}

func (*camera) decline(string, *ir.Value) {}
func (*camera) failedAt(ir.Loc)           {}
func (*camera) hear(ir.Event)             {}
func (*camera) undo(int, string)          {}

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
func (c *camera) shoot(w window) *Listing {
	if w == (window{}) {
		c.names.update(c.module)
		return c.print(c.module, syntax.PrintOptions{Name: c.names.name, Unverified: true})
	}
	listing, op := &Listing{Identity: ByOp}, c.module.Body().First()
	if w.previous != nil {
		op = w.previous.Next()
	}
	for ; op != nil && op != w.next; op = op.Next() {
		c.names.updateScope(op, c.names.of)
		part := c.print(op, syntax.PrintOptions{Name: c.names.name, Unverified: true, LocalScope: true})
		listing.Lines = append(listing.Lines, part.Lines...)
	}
	return listing
}
