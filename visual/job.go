package visual

import (
	"context"
	"strings"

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
	// Exact names values as mlir-opt does, and not so that they keep their names.
	Exact bool
	// Doing hears what is about to run, such as "the pass cse".
	Doing func(string)
}

// Manager returns a pass manager for the job.
func (j Job) Manager(hooks passes.Hooks) *passes.Manager {
	return &passes.Manager{
		Registry: j.Registry, Hooks: hooks, Untrusted: true, UserPatterns: j.Patterns, PatternsFile: patternsFile,
	}
}

// Read parses and verifies the source. named, which may be nil, hears the names of its values.
func (j Job) Read(named func(*ir.Value, string, int)) (*ir.Op, error) {
	j.Doing("the parser")
	return driver.Read(j.Source, syntax.ParseOptions{
		Dialects: j.Registry.Dialects, Filename: sourceFile, AllowUnregistered: true, Recover: true, Named: named,
	})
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

func placeOf(text string, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	return strings.Count(before, "\n") + 1, len(before) - strings.LastIndexByte(before, '\n')
}

func (r *run) run(ctx context.Context) error {
	module, err := r.job.Read(func(v *ir.Value, name string, _ int) { r.names.of[v] = name })
	if err != nil {
		return err
	}
	if err := r.parsed(module); err != nil {
		return err
	}
	recipe, err := r.job.Recipe()
	if err != nil {
		return err
	}
	manager := r.job.Manager(r.hooks())
	if r.job.Manual {
		return manager.Run(ctx, module, recipe.Passes)
	}
	_, err = driver.Lower(ctx, manager, module, recipe)
	return err
}
