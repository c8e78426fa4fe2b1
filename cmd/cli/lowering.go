package cli

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// A loweringJob is a job that takes its input to the llvm dialect, for some target.
type loweringJob struct {
	*job
	target             *codegen.Target
	optimize, fastMath bool
	autoVectorize      bool
	goal               string
}

func newLoweringJob(inv *invocation) *loweringJob {
	j, f := &loweringJob{job: newJob(inv), target: codegen.HostTarget()}, inv.flags
	f.BoolVar(&j.optimize, "O", false, "Tile, fuse and vectorize before lowering.")
	f.BoolVar(&j.fastMath, "fast-math", false, "Let -O reorder float arithmetic.")
	var names []string
	for _, target := range codegen.Targets() {
		names = append(names, target.Name)
	}
	usage := "Generate code for this `target`: " + strings.Join(names, ", ") +
		". The default is the best that the host runs."
	f.Func("target", usage, func(name string) (err error) {
		j.target, err = codegen.LookupTarget(name)
		return err
	})
	return j
}

func (j *loweringJob) recipe() driver.Recipe {
	return driver.Recipe{Passes: j.pipeline, Optimize: j.optimize, FastMath: j.fastMath, Goal: j.goal}
}

// manager is the job's, with passes tuned for the target.
func (j *loweringJob) manager(module *ir.Op) *passes.Manager {
	m := j.job.manager(module)
	m.Machine = driver.MachineOf(j.target)
	return m
}

// lower takes the input to the llvm dialect, and returns it with the passes that ran.
func (j *loweringJob) lower() (*ir.Op, passes.Pipeline, error) {
	module, err := j.load()
	if err != nil {
		return nil, nil, err
	}
	ran, err := driver.Lower(j.ctx, j.manager(module), module, j.recipe())
	return module, ran, j.source.fail(err)
}

func (j *loweringJob) compile(module *ir.Op, options codegen.Options) (*codegen.Program, error) {
	options.Target, options.Vectorize = j.target, j.autoVectorize || j.optimize
	program, err := driver.Compile(j.ctx, j.manager(module), module, j.recipe(), options)
	return program, j.source.fail(err)
}

func runPlan(inv *invocation) error {
	j := newLoweringJob(inv)
	inv.flags.StringVar(&j.goal, "to", passes.LLVM, "Plan the way to this `goal`: "+strings.Join(inv.registry.Goals(), ", ")+".")
	defer j.finish()
	_, ran, err := j.lower()
	if err == nil {
		_, err = fmt.Fprintln(j.stdout, ran.Flags())
	}
	return err
}
