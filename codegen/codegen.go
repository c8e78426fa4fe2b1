// Package codegen turns the llvm dialect into machine code, and runs it.
//
// Compile imports a module into mir, takes each function through the stages in
// this file, and returns a Program: assembly, an object file, or a run in the
// sandbox. Each instruction remembers the op that it came from.
package codegen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/codegen/importer"
	"github.com/irscope/irscope/codegen/legalize"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/object"
	"github.com/irscope/irscope/codegen/optimize"
	"github.com/irscope/irscope/codegen/regalloc"
	"github.com/irscope/irscope/ir"
)

// Options configure Compile.
type Options struct {
	// Target defaults to HostTarget.
	Target *Target
	// Source, if given, is the text that the module was parsed from. Assembly quotes its lines in comments.
	Source string
	// Observe, if not nil, is given the whole module after each stage, in order.
	Observe func(Stage)
	// Vectorize lets the back end vectorize simple scalar loops itself. Without
	// it, vector instructions come only from the vectors in the IR.
	Vectorize bool
	// Verify checks the back end's own IR after each stage.
	Verify bool
}

// A Stage is the code as one step of the back end left it.
type Stage struct {
	Name    string
	Summary string
	Lines   []Line
}

// A Line is a line of a listing.
type Line struct {
	Text       string
	Op         ir.OpID // that it came from, or 0
	SourceLine int     // of that op, or 0
	LoopDepth  int
}

// A job is one function on its way through the stages.
type job struct {
	*Target
	vectorize bool
	number    int
	mir       *mir.Func
	machine   *mach.Func // once it has been selected
}

type stage struct {
	name, summary string
	run           func(*job)
}

// The stages up to inlining, which needs all functions to have come that far, and the rest.
var (
	earlyStages = [...]stage{
		{"import", "Translates the llvm dialect, with each field of a descriptor as a value of its own.", func(*job) {}},
		{"simplify", "Folds constants, shares equal values, and moves stack slots to registers.", func(j *job) {
			optimize.Simplify(j.mir)
			optimize.FixAllocas(j.mir)
			optimize.PromoteSlots(j.mir)
		}},
	}
	lateStages = [...]stage{
		{"inline", "Replaces calls of small functions, and of those with one caller, by their bodies.", func(*job) {}},
		{"rotate loops", "Moves the test of each loop to its end, and unrolls short loops.", (*job).rotate},
		{"hoist", "Regroups addresses, and moves invariant arithmetic, loads and stores out of loops.", (*job).hoist},
		{"optimize loops", "Carries stored values from one pass to the next and, if asked to, vectorizes.", func(j *job) {
			if j.vectorize {
				optimize.Vectorize(j.mir, j.VectorBits)
			}
			optimize.CarryStores(j.mir)
		}},
		{"legalize", "Expands the operations that the target lacks, and cuts vectors to its registers.", (*job).legalize},
		{"reduce strength", "Replaces multiplications in addresses by pointers that advance.", func(j *job) {
			optimize.ReduceStrength(j.mir, j.indexed)
		}},
		{"select instructions", "Chooses instructions and addressing modes, on unlimited registers.", func(j *job) {
			optimize.Schedule(j.mir)
			j.machine = mach.Select(j.instructionSet(), j.mir, j.number)
		}},
		{"allocate registers", "Gives each value a register, or a place on the stack.", func(j *job) {
			regalloc.Allocate(j.machine)
		}},
	}
)

func (j *job) rotate() {
	if len(j.mir.Loops) > 0 {
		optimize.Rotate(j.mir)
		optimize.Simplify(j.mir)
		optimize.Unroll(j.mir)
	}
}

func (j *job) hoist() {
	optimize.RegroupAddresses(j.mir)
	optimize.Hoist(j.mir)
	optimize.ForwardLoads(j.mir)
	optimize.Simplify(j.mir)
	optimize.FlattenBranches(j.mir)
	optimize.PromoteMemory(j.mir)
}

func (j *job) legalize() {
	capabilities := j.instructionSet().Capabilities()
	optimize.FuseMultiplies(j.mir)
	legalize.Expand(j.mir, capabilities)
	legalize.FitRegisters(j.mir, capabilities)
	optimize.Hoist(j.mir)
}

// A Program is a compiled module.
type Program struct {
	Target *Target

	source string
	module *mir.Module
	funcs  []*mach.Func
}

// Compile generates code for a verified module in the llvm dialect. It reports
// what it cannot take as an error at that op. Nothing else may use the module meanwhile.
func Compile(module *ir.Op, options Options) (*Program, error) {
	if options.Target == nil {
		options.Target = HostTarget()
	}
	imported, err := importer.Import(module, importer.Options{Instructions: options.Target.instructionSet().Table()})
	if err != nil {
		return nil, err
	}
	return compile(imported, options)
}

func compile(module *mir.Module, options Options) (*Program, error) {
	var jobs []*job
	for i, f := range module.Funcs() {
		jobs = append(jobs, &job{Target: options.Target, vectorize: options.Vectorize, number: i, mir: f})
	}
	if err := runStages(jobs, earlyStages[:], options, func(*job) {}); err != nil {
		return nil, err
	}
	optimize.Inline(module)
	p := &Program{Target: options.Target, source: options.Source, module: module, funcs: make([]*mach.Func, len(jobs))}
	err := runStages(jobs, lateStages[:], options, func(j *job) {
		mach.Layout(j.machine)
		p.funcs[j.number] = j.machine
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// runStages takes the functions through some stages and then finish, in parallel.
func runStages(jobs []*job, stages []stage, options Options, finish func(*job)) error {
	errs, listings := make([]error, len(jobs)), make([][][]Line, len(stages))
	for i := range listings {
		listings[i] = make([][]Line, len(jobs))
	}
	ir.Parallel(ir.Workers(len(jobs)), len(jobs), func(_, number int) {
		j := jobs[number]
		for i, s := range stages {
			if s.run(j); options.Verify && j.machine == nil {
				if err := j.mir.Verify(); err != nil {
					errs[number] = fmt.Errorf("after %s: %w", s.name, err)
					return
				}
			}
			if options.Observe != nil {
				listings[i][number] = j.listing()
			}
		}
		finish(j)
	})
	err := errors.Join(errs...)
	for i := 0; i < len(stages) && options.Observe != nil; i++ {
		options.Observe(Stage{stages[i].name, stages[i].summary, slices.Concat(listings[i]...)})
	}
	return err
}

func (j *job) listing() []Line {
	listing := j.mir.Listing
	if j.machine != nil {
		listing = j.machine.Listing
	}
	var lines []Line
	for _, line := range listing() {
		lines = append(lines, newLine(line.Text, line.Origin, line.LoopDepth))
	}
	return lines
}

func newLine(text string, origin *ir.Op, depth int) Line {
	if origin == nil {
		return Line{Text: text, LoopDepth: depth}
	}
	return Line{text, origin.ID(), int(origin.Loc.Line), depth}
}

// data returns the globals and the constants of the functions.
func (p *Program) data() (symbols []*mir.Symbol) {
	for _, f := range p.funcs {
		symbols = append(symbols, f.Pool...)
	}
	for _, sym := range p.module.Symbols {
		if sym.IsData {
			symbols = append(symbols, sym)
		}
	}
	return symbols
}

// assemble encodes the program.
func (p *Program) assemble() (*object.Unit, error) {
	u := &object.Unit{
		Machine: p.Target.machine, Code: make([]*mach.Code, len(p.funcs)), Data: p.data(),
		Constructors: p.module.Constructors, Destructors: p.module.Destructors,
	}
	ir.Parallel(ir.Workers(len(p.funcs)), len(p.funcs), func(_, i int) { u.Code[i] = mach.Assemble(p.funcs[i]) })
	for _, code := range u.Code {
		if code.OutOfRange {
			return nil, code.Sym.Origin.Errorf("is too large for the jumps of %s", p.Target.Name)
		}
	}
	return u, nil
}

// Object returns an ELF object file, which follows the calling convention of C on Linux.
func (p *Program) Object() ([]byte, error) {
	u, err := p.assemble()
	if err != nil {
		return nil, err
	}
	return object.Relocatable(u), nil
}
