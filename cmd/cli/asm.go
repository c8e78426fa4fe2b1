package cli

import (
	"fmt"
	"io"
	"slices"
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
}

func newLoweringJob(inv *invocation) *loweringJob {
	j, f := &loweringJob{job: newJob(inv), target: codegen.HostTarget()}, inv.flags
	f.BoolVar(&j.optimize, "O", false, "Tile, fuse and vectorize before lowering.")
	f.BoolVar(&j.fastMath, "fast-math", false, "Let -O reorder float arithmetic.")
	var names []string
	for _, target := range codegen.Targets() {
		names = append(names, target.Name)
	}
	usage := "Generate code for this `target`: " + strings.Join(names, ", ") + ". The default is the best that the host runs."
	f.Func("target", usage, func(name string) (err error) {
		j.target, err = codegen.LookupTarget(name)
		return err
	})
	return j
}

func (j *loweringJob) recipe() driver.Recipe {
	return driver.Recipe{Passes: j.pipeline, Optimize: j.optimize, FastMath: j.fastMath}
}

// lower takes the input to the llvm dialect, and returns it with the passes that ran.
func (j *loweringJob) lower() (*ir.Op, passes.Pipeline, error) {
	module, err := j.load()
	if err != nil {
		return nil, nil, err
	}
	m := j.manager(module)
	m.Machine = driver.MachineOf(j.target)
	ran, err := driver.Lower(j.ctx, m, module, j.recipe())
	return module, ran, j.source.fail(err)
}

func (j *loweringJob) compile(module *ir.Op, options codegen.Options) (*codegen.Program, error) {
	options.Target, options.Vectorize = j.target, j.autoVectorize || j.optimize
	program, err := driver.Compile(j.ctx, j.manager(module), module, j.recipe(), options)
	return program, j.source.fail(err)
}

// choice declares a flag that takes one of some words, by default the first.
func (inv *invocation) choice(name, usage string, words ...string) *string {
	chosen := words[0]
	inv.flags.Func(name, usage+": `"+strings.Join(words, "|")+"`.", func(word string) error {
		if chosen = word; !slices.Contains(words, word) {
			return fmt.Errorf("expected one of %s", strings.Join(words, ", "))
		}
		return nil
	})
	return &chosen
}

func runAsm(inv *invocation) error {
	j := newLoweringJob(inv)
	output := j.flags.String("o", "-", "Write to this `file`.")
	emit := j.choice("emit", "Write assembly, or an ELF object", "asm", "obj")
	syntax := j.choice("syntax", "The syntax of x86 assembly", "intel", "att")
	j.flags.BoolVar(&j.autoVectorize, "auto-vectorize", false, "Let the back end vectorize simple scalar loops, as -O does too.")
	stages := j.flags.Bool("print-stages", false, "Print the code after each stage of the back end to standard error.")
	module, err := j.load()
	if err != nil {
		return err
	}
	defer j.finish()
	options := codegen.Options{Source: j.source.text}
	if *stages {
		options.Observe = j.printStage
	}
	program, err := j.compile(module, options)
	if err != nil {
		return err
	}
	return j.withOutput(*output, func(out io.Writer) error {
		if *emit == "asm" && *syntax == "att" {
			return program.WriteAssembly(out, codegen.ATT)
		} else if *emit == "asm" {
			return program.WriteAssembly(out, codegen.Intel)
		}
		object, err := program.Object()
		if err != nil {
			return j.source.fail(err)
		}
		_, err = out.Write(object)
		return err
	})
}

func (j *job) printStage(stage codegen.Stage) {
	text := []byte("// -----// After " + stage.Name + " //----- //\n")
	for _, line := range stage.Lines {
		text = append(append(text, line.Text...), '\n')
	}
	fmt.Fprintf(j.stderr, "%s\n", text)
}

func runPlan(inv *invocation) error {
	j := newLoweringJob(inv)
	defer j.finish()
	_, ran, err := j.lower()
	if err == nil {
		_, err = fmt.Fprintln(j.stdout, ran.Flags())
	}
	return err
}
