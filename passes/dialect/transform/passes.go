package transform

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
	schedule "github.com/irscope/irscope/passes/transform"
)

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
	Run:                 runSchedule,
}

func runSchedule(r *passes.Run) error {
	entry, err := entryPoint(r.Op, r.Text("entry-point"))
	if err != nil {
		return err
	}
	root, err := payloadRoot(r.Op, r.Text("debug-payload-root-tag"))
	if err != nil {
		return err
	}
	return schedule.Run(r, entry.Body(), root)
}

func entryPoint(module *ir.Op, name string) (*ir.Op, error) {
	sequences := ir.Collect(module, transform.NamedSequence)
	i := slices.IndexFunc(sequences, func(sequence *ir.Op) bool { return sequence.SymbolName() == name })
	if i < 0 || sequences[i].Region(0).Empty() {
		return nil, module.Loc.Errorf("there is no transform.named_sequence @%s to run", name)
	}
	entry := sequences[i]
	if len(entry.Body().Args()) != 1 {
		return nil, entry.Errorf("must take one handle, which points at the module")
	}
	return entry, nil
}

// payloadRoot returns the last op that has a tag, or the module if the tag is empty.
func payloadRoot(module *ir.Op, tag string) (root *ir.Op, err error) {
	if tag == "" {
		return module, nil
	}
	for op := range module.Walk() {
		if op.StringAttr(transform.TargetTagAttr) == tag {
			root = op
		}
	}
	if root == nil {
		return nil, module.Loc.Errorf("no op has the attribute %s = %q", transform.TargetTagAttr, tag)
	}
	return root, nil
}

// EraseSchedule removes schedules, so that the program can be lowered.
var EraseSchedule = &passes.Pass{
	Name:     "test-transform-dialect-erase-schedule",
	Summary:  "Erases the transform ops of a module, and the nested modules that hold nothing else.",
	Lowering: &passes.Lowering{Removes: []string{transform.Name}},
	Run:      eraseSchedules,
}

func eraseSchedules(r *passes.Run) error {
	ir.WalkPost(r.Op, func(op *ir.Op) {
		if op == r.Op {
			return
		}
		isSchedule := transform.IsPart(op) && !transform.IsPart(op.Parent())
		heldOnlySchedules := op.Is(builtin.Module) && op.HasAttr(transform.WithNamedSequenceAttr) && op.Body().First() == nil
		if isSchedule || heldOnlySchedules {
			r.Try("erase-schedule", op, func() bool { return r.Erase(op) })
		}
	})
	return nil
}
