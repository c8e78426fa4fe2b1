package trial

// A survey chooses the inputs of one function by trying them on the source. It keeps those on which the source is
// defined and breaks no assumption, so a later difference is the fault of a step. There are four families: ordinary and
// edge values, large sizes, the program's own constants, and telling floats. Each has an allowance of work, so a slow
// function gets fewer.
//
// Sizes must pass any vector, tile or unrolling, but a matmul of 1031 × 1031 × 1031 would take hours. So the survey looks
// for extents that belong together: a set that can grow while the others stay, and that makes the call do more. For
//
//	@matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>)
//
// it finds {a.0, c.0}, {a.1, b.0} and {b.1, c.1}, and makes one of them long at a time.

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
)

const (
	// The work, in steps, after which a family tries no more inputs.
	ordinaryEffort, extraEffort = 4_000_000, 400_000
	// madeUpIndexLimit leaves room for any sum that a pass makes of a bound, and is past 32 bits.
	madeUpIndexLimit = 1 << 40
)

type survey struct {
	*Trial
	*maker
	program    *interp.Program
	globals    []string
	floatWidth int
	exposing   bool // the function can see addresses

	runs    []run
	aborted []run // these count only beside some that return
	fault   error // the first
	seen    map[string]bool
	spent   int64 // by the current family
	slowest int64 // of the ordinary runs
}

// firstRuns returns the runs of a function as the source has it, or why there are none.
func (t *Trial) firstRuns(program *interp.Program, function *ir.Op) ([]run, error) {
	used := program.Reachable(function)
	s := &survey{
		Trial: t, maker: newMaker(t.semantics, function, t.options.Seed), program: program,
		globals: variablesAmong(t.semantics, used), floatWidth: narrowestFloat(t.semantics, used),
		exposing: exposesAddresses(t.semantics, used), seen: map[string]bool{},
	}
	if unknown := findUndescribed(t.semantics, ir.Tuple(s.results...)); unknown != nil {
		return nil, function.Errorf("returns a %v, whose values can't be compared", unknown)
	}
	for _, input := range t.options.Inputs {
		s.keep(input, s.try(input, t.options.Steps, 0))
	}
	if t.options.Inputs == nil {
		s.tryOrdinary()
		if len(s.params) > 0 && s.slowest < ordinaryEffort && !errors.Is(s.fault, interp.ErrUnsupported) {
			s.tryLarge()
			s.tryAll(s.flavoursNear(constantsIn(used)))
			s.tryAll(s.floatFlavours())
		}
	}
	if s.runs == nil {
		return nil, s.fault
	}
	return append(s.runs, s.aborted...), nil
}

func (s *survey) try(input Input, steps, indexLimit int64) *Outcome {
	input.globals = s.globals
	options := interp.Options{Steps: min(steps, s.options.Steps), Strict: true}
	if len(input.Args) > 0 {
		options.IndexLimit = indexLimit
	}
	outcome := runIn(s.ctx, s.program, input, options)
	s.spent += outcome.steps
	if outcome.Err == nil && s.exposing {
		input.displaced = true
		if compare(input, outcome, runIn(s.ctx, s.program, input, options), false) != nil {
			outcome.Err = s.function.Errorf("has a result that depends on the addresses of its buffers")
		}
	}
	return outcome
}

func (s *survey) keep(input Input, outcome *Outcome) {
	input.globals, input.floatWidth = s.globals, s.floatWidth
	if outcome.Err == nil {
		s.runs = append(s.runs, run{input, outcome})
	} else if outcome.isAborted() && !s.exposing {
		s.aborted = append(s.aborted, run{input, outcome})
	}
	s.fault = cmp.Or(s.fault, outcome.Err)
}

// add tries a new input of some flavour. It returns nil if there is none.
func (s *survey) add(f flavour, steps int64) *Outcome {
	input, err := s.make(f)
	s.fault = cmp.Or(s.fault, err)
	key := ""
	for _, arg := range input.Args { // attributes are interned, and those of a kept input stay alive
		key += fmt.Sprintf("%p %d %d,", arg.Value, arg.SameAs, arg.Spread)
	}
	if err != nil || s.seen[key] {
		return nil
	}
	outcome := s.try(input, steps, madeUpIndexLimit)
	s.keep(input, outcome)
	s.seen[key] = outcome.Err == nil || outcome.isAborted() && !s.exposing
	return outcome
}

// patience bounds a run that may well have been given a bound in the billions.
func (s *survey) patience() int64 { return 2*s.slowest + extraEffort }

func (s *survey) tryOrdinary() {
	for _, f := range s.ordinaryFlavours() {
		steps := s.options.Steps
		if f.edges {
			steps = 2*s.slowest + extraEffort/8
		}
		outcome := s.add(f, steps)
		if outcome == nil {
			continue
		}
		if outcome.Err == nil && !f.edges {
			s.slowest = max(s.slowest, outcome.steps)
		}
		if s.spent > min(ordinaryEffort, s.options.Steps) && (s.runs != nil || errors.Is(outcome.Err, interp.ErrLimit)) {
			return
		}
	}
}

func (s *survey) hasEffortLeft() bool { return s.spent < min(extraEffort, s.options.Steps) }

func (s *survey) tryAll(flavours []flavour) {
	s.spent = 0
	for _, f := range flavours {
		if s.hasEffortLeft() {
			s.add(f, s.patience()/2)
		}
	}
}

func (s *survey) tryLarge() {
	const short, allLong = 3, 37
	if s.extents() == nil {
		return
	}
	groups := s.groups(short)
	uneven := flavour{size: short, sizes: true, spread: 1, own: map[extent]int64{}}
	for i, group := range groups {
		grow(uneven.own, group, int64(6+5*(i%3)))
		for _, size := range [...]int64{1031, 263, 67} { // primes just past powers of two
			f := flavour{size: short, sizes: true, own: grow(map[extent]int64{}, group, size)}
			if outcome := s.add(f, s.patience()/2); outcome != nil && outcome.Err == nil {
				f.spread, f.own = maxSpread, grow(map[extent]int64{}, group, 67)
				s.add(f, s.patience()/2)
				break
			}
		}
	}
	if len(groups) > 1 {
		s.add(uneven, s.patience())
	}
	// These serve where all extents are tied, as for a square matrix, or where work begins only past some size.
	for _, size := range [...]int64{allLong, 131} {
		if outcome := s.add(flavour{size: size, sizes: true}, s.patience()/2); outcome != nil && outcome.steps > extraEffort/16 {
			break
		}
	}
}

func grow(sizes map[extent]int64, group []extent, size int64) map[extent]int64 {
	for _, e := range group {
		sizes[e] = size
	}
	return sizes
}

// groups returns disjoint sets of extents, each of which can grow by itself and then makes more work.
func (s *survey) groups(short int64) (groups [][]extent) {
	const maxTries, maxMembers = 200, 4
	work := func(group []extent) int64 {
		input, err := s.make(flavour{size: short, sizes: true, own: grow(map[extent]int64{}, group, 2*short+1)})
		if err != nil {
			return -1
		}
		if outcome := s.try(input, s.patience(), madeUpIndexLimit); outcome.Err == nil {
			return outcome.stepsInCall
		}
		return -1
	}
	s.spent = 0
	all, least, tries := s.extents(), work(nil), 0
	taken := map[extent]bool{}
	isTaken := func(e extent) bool { return taken[e] }
	for members := 1; members <= maxMembers && least >= 0; members++ {
		for group := range subsets(slices.DeleteFunc(slices.Clone(all), isTaken), members) {
			tries++
			if tries > maxTries || !s.hasEffortLeft() {
				break
			}
			if !slices.ContainsFunc(group, isTaken) && work(group) > least {
				groups = append(groups, group)
				for _, e := range group {
					taken[e] = true
				}
			}
		}
	}
	if rest := slices.DeleteFunc(all, isTaken); len(rest) > 0 && work(rest) > least {
		groups = append(groups, rest)
	}
	return groups
}

// subsets yields each choice of some number of extents.
func subsets(from []extent, count int) iter.Seq[[]extent] {
	return func(yield func([]extent) bool) {
		if count == 0 {
			yield(nil)
			return
		}
		for i, first := range from {
			for rest := range subsets(from[i+1:], count-1) {
				if !yield(append([]extent{first}, rest...)) {
					return
				}
			}
		}
	}
}

func exposesAddresses(semantics *interp.Semantics, symbols []*ir.Op) bool {
	for _, symbol := range symbols {
		for op := range symbol.Walk() {
			if semantics.ExposesAddress(op) {
				return true
			}
		}
	}
	return false
}
