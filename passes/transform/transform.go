// Package transform is the engine that runs schedules, which are written in the transform dialect.
//
// It keeps what each handle stands for, its [Payload], and runs the ops of a schedule in order. What an op does is
// its [Step], which the bundle that does the work supplies. A bundle with a step of its own defines the op in an
// extension of the dialect (see transform.Extension), and lists both:
//
//	Extensions: []*ir.Dialect{Steps},
//	Parts:      []passes.Part{transform.Part(steps)},
//
//	func steps() ir.Table[transform.Step] {
//		return ir.Table[transform.Step]{Mirror: transform.Only(Grid, mirror)}
//	}
//
//	func mirror(in *transform.Interpreter, step, target *ir.Op) (transform.Made, error) { ... }
//
// A group of patterns for transform.apply_patterns needs no step: see [PatternGroups].
package transform

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// A Step applies one op of a schedule, and returns what each of its results stands for.
// Most are made from an [Action].
type Step func(in *Interpreter, op *ir.Op) ([]Payload, error)

// Part returns the part of a bundle that holds its steps.
func Part(steps func() ir.Table[Step]) passes.Part { return passes.Supply(steps) }

// Run applies the steps of a block, whose one argument points at root.
func Run(r *passes.Run, schedule *ir.Block, root *ir.Op) error {
	in := &Interpreter{
		Run:       r,
		steps:     passes.TableOf[Step](r.Manager.Registry),
		handles:   map[*ir.Value]Payload{},
		consumers: map[*ir.Value]*ir.Op{},
		successor: successors{},
	}
	defer r.Listen(in.successor)()
	_, err := in.RunBlock(schedule, []Payload{{Ops: []*ir.Op{root}}}, false)
	return err
}
