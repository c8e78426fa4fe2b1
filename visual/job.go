package visual

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// These file names tell the places in a job's three texts apart.
const (
	sourceFile   = "source"
	pipelineFile = "pipeline"
	patternsFile = "patterns"
)

// A Job is something to compile. Its texts are not trusted: none can make the compiler touch a file.
type Job struct {
	Registry                           *passes.Registry
	Source, Pipeline, Patterns, Target string
	Optimize                           bool
	// Manual stops after Pipeline, without the automatic lowering.
	Manual bool
	// TextOnly makes each step the text that mlir-opt would print, with no lasting names, figures or lineage.
	TextOnly bool
	// Printed, if set, receives what passes print.
	Printed io.Writer
	// Doing hears what is about to run, such as "the pass cse".
	Doing func(string)

	verified bool           // by an earlier run, as far as this one will go
	layout   *syntax.Layout // if set, Read fills it in
}

// Manager returns a pass manager for the job.
func (j Job) Manager(hooks passes.Hooks) (*passes.Manager, error) {
	target, err := j.LookupTarget()
	if err != nil {
		return nil, err
	}
	watch := hooks.Before
	hooks.Before = func(step *passes.Step) error {
		j.Doing("the pass " + step.Pass.Name)
		if watch != nil {
			return watch(step)
		}
		return nil
	}
	return &passes.Manager{
		Registry: j.Registry, Hooks: hooks, Untrusted: true, UserPatterns: j.Patterns, PatternsFile: patternsFile,
		Machine: driver.MachineOf(target), Out: j.Printed, Log: j.Printed, SkipVerify: j.verified,
	}, nil
}

// Read parses and verifies the source. named, which may be nil, hears the names of its values.
func (j Job) Read(named func(*ir.Value, string, int)) (*ir.Op, error) {
	j.Doing("the parser")
	read := driver.Read
	if j.verified {
		read = syntax.Parse
	}
	return read(j.Source, syntax.ParseOptions{
		Dialects: j.Registry.Dialects, Filename: sourceFile, AllowUnregistered: true, Recover: true, Named: named,
		Layout: j.layout,
	})
}

// LookupTarget returns the job's target. The default is the same on every host, as links travel.
func (j Job) LookupTarget() (*codegen.Target, error) {
	return codegen.LookupTarget(cmp.Or(j.Target, codegen.Targets()[0].Name))
}

// Lower runs the pipeline on a module and then, unless the job is manual, the automatic lowering.
func (j Job) Lower(ctx context.Context, module *ir.Op, hooks passes.Hooks) error {
	recipe, err := j.Recipe()
	if err != nil {
		return err
	}
	manager, err := j.Manager(hooks)
	if err != nil {
		return err
	}
	if j.Manual {
		return manager.Run(ctx, module, recipe.Passes)
	}
	_, err = driver.Lower(ctx, manager, module, recipe)
	return err
}

// Module runs the job's passes with nobody watching, and returns what they leave.
func (j Job) Module(ctx context.Context) (*ir.Op, error) {
	module, err := j.Read(nil)
	if err != nil {
		return nil, err
	}
	return module, j.Lower(ctx, module, passes.Hooks{})
}

// Program is like Module, and goes on to machine code: for the sandbox alone, or else for an object file.
func (j Job) Program(ctx context.Context, sandboxed bool) (*codegen.Program, error) {
	module, err := j.Module(ctx)
	if err != nil {
		return nil, err
	}
	return j.generate(module, codegen.Options{Sandboxed: sandboxed})
}

func (j Job) generate(module *ir.Op, options codegen.Options) (_ *codegen.Program, err error) {
	options.Target, err = j.LookupTarget()
	if err != nil {
		return nil, err
	}
	options.Vectorize = j.Optimize
	j.Doing("the back end")
	return codegen.Compile(module, options)
}

// ShowsLocations reports whether listings show locations, as they do if a pass of the pipeline changes them.
func (j Job) ShowsLocations() bool {
	recipe, _ := j.Recipe() // a run reports a bad one
	return slices.ContainsFunc(recipe.Passes, func(step *passes.Step) bool { return step.Pass.OnLocations })
}

// Recipe parses the pipeline. An error points at the first thing that it quotes.
func (j Job) Recipe() (driver.Recipe, error) {
	pipeline, err := j.Registry.Parse(j.Pipeline)
	if err != nil {
		_, quoted, _ := strings.Cut(err.Error(), "'")
		quoted, _, _ = strings.Cut(quoted, "'")
		line, column := placeOf(j.Pipeline, max(strings.LastIndex(j.Pipeline, quoted), 0))
		file := ir.NewLocation(ir.Location{Kind: ir.SourceText, Name: pipelineFile})
		err = ir.Loc{Attr: file, Line: uint32(line), Col: uint32(column)}.Errorf("%v", err)
	}
	return driver.Recipe{Passes: pipeline, Optimize: j.Optimize}, err
}
