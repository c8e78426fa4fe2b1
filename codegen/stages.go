package codegen

import (
	"errors"
	"fmt"

	"github.com/irscope/irscope/codegen/abi"
	"github.com/irscope/irscope/codegen/legalize"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/optimize"
	"github.com/irscope/irscope/codegen/regalloc"
	"github.com/irscope/irscope/ir"
)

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
	vectorize  bool
	convention abi.Target
	number     int
	mir        *mir.Func
	machine    *mach.Func // once it has been selected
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
			if j.vectorize {
				optimize.UnrollPartly(j.mir)
			}
		}},
		{"legalize", "Expands the operations that the target lacks, and cuts vectors and arguments to its registers.", (*job).legalize},
		{"reduce strength", "Replaces multiplications in addresses by pointers that advance.", func(j *job) {
			optimize.ReduceStrength(j.mir, j.indexed)
		}},
		{"select instructions", "Chooses instructions and addressing modes, on unlimited registers.", func(j *job) {
			optimize.Schedule(j.mir)
			optimize.BranchOnExtrema(j.mir)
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
	abi.Lower(j.mir, j.convention)
	legalize.Expand(j.mir, capabilities)
	legalize.FitRegisters(j.mir, capabilities)
	optimize.Hoist(j.mir)
}

// runStages takes the functions through some stages and then finish, in parallel.
func runStages(jobs []*job, stages []stage, options Options, finish func(*job)) error {
	errs, listings := make([]error, len(jobs)), make([][]mir.Listing, len(stages))
	for i := range listings {
		listings[i] = make([]mir.Listing, len(jobs))
	}
	ir.Parallel(ir.Workers(len(jobs)), len(jobs), func(_, number int) {
		j := jobs[number]
		for i, s := range stages {
			s.run(j)
			if options.Verify && j.machine == nil {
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
		options.Observe(Stage{stages[i].name, stages[i].summary, linesOf(listings[i])})
		listings[i] = nil
	}
	return err
}

func (j *job) listing() mir.Listing {
	if j.machine != nil {
		return j.machine.Listing()
	}
	return j.mir.Listing()
}

// linesOf returns the lines of some functions, which share one string for each.
func linesOf(listings []mir.Listing) []Line {
	count := 0
	for _, l := range listings {
		count += len(l.Lines)
	}
	lines := make([]Line, 0, count)
	for _, l := range listings {
		text, start := string(l.Text), 0
		for _, line := range l.Lines {
			lines = append(lines, newLine(text[start:line.End], line.Origin, line.LoopDepth))
			start = line.End
		}
	}
	return lines
}

func newLine(text string, origin *ir.Op, depth int) Line {
	if origin == nil {
		return Line{Text: text, LoopDepth: depth}
	}
	return Line{text, origin.ID(), int(origin.Loc.Line), depth}
}
