package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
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
	log := f.String("log", "",
		"Check the passes in this `file`, a log of --mlir-print-ir-after-all or -before-all. FILE, if given, is their input.")
	arguments := f.String("args", "", "Call the function with these `constants`, not with made-up ones.")
	j.declareTrial()
	file, err := j.parseCommandLine()
	if err != nil {
		return err
	}
	if *log != "" {
		err = j.checkLog(*log, file)
	} else {
		err = j.checkFile(file, *arguments)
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
	f.BoolVar(&j.alsoLower, "lower", false,
		"Check the automatic lowering too. It is checked anyway if there are no PASSES.")
	f.StringVar(&j.options.Entry, "e", "",
		"Run the function with this `name`. The default is main or, without one, each public function.")
	f.BoolVar(&j.autoVectorize, "auto-vectorize", true, "Let the back end vectorize simple scalar loops, as run does (the default).")
	f.Uint64Var(&j.options.Seed, "seed", 0, "Make up arguments from this `number`.")
	f.Int64Var(&j.options.Steps, "steps", trial.DefaultSteps, "Give up on a run after this `count` of ops.")
}

func (j *checkJob) report(name, finding string, verdict trial.Verdict) {
	fmt.Fprintf(j.stdout, "%s: %s\n", name, finding)
	switch verdict.Kind {
	case trial.Differs:
		j.differing++
	case trial.CouldNotRun:
		j.unchecked++
	}
}

func (j *checkJob) check() *driver.Check {
	return &driver.Check{
		Read:    func() (*ir.Op, error) { return j.parseText(j.source.text) },
		Manager: func(module *ir.Op) (*passes.Manager, error) { return j.manager(module), nil },
		Recipe:  j.recipe(), Lower: j.alsoLower || len(j.pipeline) == 0, Options: j.options,
		Native: &driver.Native{Options: codegen.Options{Target: j.target, Vectorize: j.autoVectorize || j.optimize}},
	}
}

func (j *checkJob) checkFile(file, arguments string) error {
	if err := j.open(file); err != nil {
		return err
	}
	return j.source.fail(j.checkPasses(arguments))
}

func (j *checkJob) checkPasses(arguments string) error {
	check := j.check()
	check.Report = func(step *passes.Step, verdict trial.Verdict) {
		if step == nil {
			j.report("input", driver.DescribeInput(verdict), verdict)
		} else {
			j.report(step.Pass.Name, verdict.String(), verdict)
		}
	}
	check.Idle = func(step *passes.Step) { fmt.Fprintf(j.stdout, "%s: changes nothing\n", step.Pass.Name) }
	if arguments != "" {
		if err := check.CallWith(arguments); errors.Is(err, driver.ErrManyEntries) {
			return fmt.Errorf("%w; name it with -e", err)
		} else if err != nil {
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
		j.report(cmp.Or(pass, "a pass that the log does not name"), verdict.String(), verdict)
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
