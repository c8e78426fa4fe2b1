package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp/trial"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/visual/logs"
)

type checkJob struct {
	*loweringJob
	options   trial.Options
	alsoLower bool
	// These count the verdicts that are not agreement.
	differing, unchecked int
}

func runCheck(inv *invocation) error {
	j, f := &checkJob{loweringJob: newLoweringJob(inv)}, inv.flags
	log := f.String("log", "", "Check the passes in this `file`, a log of --mlir-print-ir-after-all or -before-all. FILE, if given, is their input.")
	arguments := f.String("args", "", "Call the function with these `constants`, not with made-up ones.")
	j.declareTrial()
	pipeline, file, err := j.parseWithPasses()
	if j.pipeline = pipeline; err != nil {
		return err
	}
	if *log != "" {
		err = j.checkLog(*log, file)
	} else if err = j.open(file); err == nil {
		err = j.source.fail(j.checkPasses(*arguments))
	}
	switch {
	case err != nil:
		return err
	case j.differing > 0:
		return errReported
	case j.unchecked > 0:
		return fmt.Errorf("%s could not be checked", ir.Plural(j.unchecked, "step"))
	}
	return nil
}

func (j *checkJob) declareTrial() {
	f := j.flags
	f.BoolVar(&j.alsoLower, "lower", false, "Check the automatic lowering too. It is checked anyway if there are no PASSES.")
	f.StringVar(&j.options.Entry, "e", "", "Run the function with this `name`. The default is main or, without one, each public function.")
	f.Uint64Var(&j.options.Seed, "seed", 0, "Make up arguments from this `number`.")
	f.Int64Var(&j.options.Steps, "steps", trial.DefaultSteps, "Give up on a run after this `count` of ops.")
}

func (j *checkJob) report(name string, verdict trial.Verdict) {
	fmt.Fprintf(j.stdout, "%s: %v\n", name, verdict)
	switch verdict.Kind {
	case trial.Differs:
		j.differing++
	case trial.CouldNotRun:
		j.unchecked++
	}
}

func (j *checkJob) check() *driver.Check {
	check := &driver.Check{Recipe: j.recipe(), Lower: j.alsoLower || len(j.pipeline) == 0, Options: j.options}
	check.Load = func() (*ir.Op, *passes.Manager, error) {
		module, err := j.parseText(j.source.text)
		m := j.manager(module)
		m.Machine = driver.MachineOf(j.target)
		return module, m, err
	}
	return check
}

func (j *checkJob) checkPasses(arguments string) error {
	check := j.check()
	check.Report = func(step *passes.Step, verdict trial.Verdict) {
		switch {
		case step != nil:
			j.report(step.Pass.Name, verdict)
		case verdict.Kind == trial.Agrees:
			fmt.Fprintf(j.stdout, "input: runs on %s\n", ir.Plural(verdict.Inputs, "input"))
		default:
			j.report("input", verdict)
		}
	}
	if arguments != "" {
		module, _, err := check.Load()
		if err != nil {
			return err
		}
		functions := trial.Entries(module, j.options.Entry)
		if len(functions) != 1 {
			return errors.New("--args needs one function to call; name it with -e")
		}
		input, err := trial.ParseInput(functions[0], arguments)
		if check.Options.Inputs = []trial.Input{input}; err != nil {
			return err
		}
	}
	found, err := check.Run(j.ctx)
	if found != nil && found.Rewrite != nil {
		return found.Rewrite.Loc.Errorf("%s changed the result at %v", found.Step.Pass.Name, found.Rewrite)
	}
	return err
}

func (j *checkJob) checkLog(name, inputFile string) error {
	check, reported := driver.LogCheck{Registry: j.registry, Options: j.options}, false
	check.Report = func(pass string, verdict trial.Verdict) {
		j.report(cmp.Or(pass, "a pass that the log does not name"), verdict)
		reported = true
	}
	log, err := j.read(name)
	if err != nil {
		return err
	}
	if !logs.Is(log.text) {
		return fmt.Errorf("%s holds no dump of IR; make it with --mlir-print-ir-after-all", log.name)
	}
	if inputFile != "" {
		input, err := j.read(inputFile)
		if err != nil {
			return err
		}
		check.Add(j.ctx, input.text, "", "", false)
	}
	for dump := range logs.Dumps(log.text) {
		if j.differing == 0 && !dump.Failed {
			check.Add(j.ctx, dump.IR.String(), dump.Function, dump.Pass, dump.Before)
		}
	}
	if !reported {
		fmt.Fprintln(j.stdout, "no dump differs from the one before it")
	}
	return nil
}
