// Package transform runs schedules, which are written in the transform dialect.
//
// Each op of a schedule has a [step], found by its definition. To add one,
// define it in ir/dialect/transform and add its step to one of the tables here.
package transform

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
)

// Passes lists the passes of the package.
var Passes = []*passes.Pass{Interpreter, EraseSchedule}

// Interpreter applies the schedule that a module holds to that module.
var Interpreter = &passes.Pass{
	Name:    "transform-interpreter",
	Summary: "Runs a transform.named_sequence of the module on the rest of it.",
	Options: []passes.Option{
		{Name: "entry-point", Kind: passes.String, Default: "__transform_main", Doc: "The name of the sequence to run."},
		{
			Name: "debug-payload-root-tag", Kind: passes.String,
			Doc: "Start from the op whose transform.target_tag is this, not from the module.",
		},
	},
	AssumesDistinctArgs: true,
	Run:                 interpret,
}

func interpret(r *passes.Run) error {
	var entry *ir.Op
	root, name, tag := r.Op, r.Text("entry-point"), r.Text("debug-payload-root-tag")
	for op := range r.Op.Walk() {
		if op.Is(transform.NamedSequence) && op.SymbolName() == name && entry == nil {
			entry = op
		}
		if tag != "" && op.StringAttr("transform.target_tag") == tag {
			root = op
		}
	}
	switch {
	case entry == nil || entry.Region(0).Empty():
		return r.Op.Loc.Errorf("there is no transform.named_sequence @%s to run", name)
	case len(entry.Body().Args()) != 1:
		return entry.Errorf("must take one handle, which points at the module")
	case tag != "" && root == r.Op && root.StringAttr("transform.target_tag") != tag:
		return r.Op.Loc.Errorf("no op has the attribute transform.target_tag = %q", tag)
	}
	in := newInterpreter(r)
	defer r.Listen(in)()
	_, err := in.block(entry.Body(), []payload{{ops: []*ir.Op{root}}}, false)
	return err
}

// EraseSchedule removes schedules, so that the program can be lowered.
var EraseSchedule = &passes.Pass{
	Name:     "test-transform-dialect-erase-schedule",
	Summary:  "Erases the transform ops of a module, and the nested modules that hold nothing else.",
	Lowering: &passes.Lowering{Removes: []string{"transform"}},
	Run: func(r *passes.Run) error {
		ir.WalkPost(r.Op, func(op *ir.Op) {
			isHusk := op.Is(builtin.Module) && op != r.Op && op.HasAttr("transform.with_named_sequence") &&
				op.Body().First() == nil
			if isHusk || op.Def.Dialect() == transform.Dialect && op.Parent().Def.Dialect() != transform.Dialect {
				r.Try("erase-schedule", op, func() bool { return r.Erase(op) })
			}
		})
		return nil
	},
}
