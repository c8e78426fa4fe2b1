package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/irscope/irscope/passes"
)

// reports gathers the time and statistics of each phase.
type reports struct {
	timing, statistics               bool
	timingDisplay, statisticsDisplay string
	phases                           []phase
}

type phase struct {
	name       string
	nesting    []string
	time       time.Duration
	statistics map[string]int
}

func (r *reports) declare(inv *invocation) {
	f := inv.flags
	f.BoolVar(&r.timing, "mlir-timing", false, "Report the time that each pass takes.")
	f.StringVar(&r.timingDisplay, "mlir-timing-display", "tree",
		"Report times in this `form`: tree, in pipeline order, or list, slowest first.")
	f.BoolVar(&r.statistics, "mlir-pass-statistics", false, "Report what each pass counted.")
	f.StringVar(&r.statisticsDisplay, "mlir-pass-statistics-display", "pipeline",
		"Report statistics in this `form`: pipeline, or list, summed by pass.")
	inv.alias("mlir-timing", "pass-timing")
	inv.alias("mlir-timing-display", "pass-timing-display")
	inv.alias("mlir-pass-statistics", "pass-statistics")
	inv.alias("mlir-pass-statistics-display", "pass-statistics-display")
}

// time starts to time a phase that is not a pass.
func (r *reports) time(name string) (stop func()) {
	start := time.Now()
	return func() { r.phases = append(r.phases, phase{name: name, time: time.Since(start)}) }
}

func (r *reports) record(step *passes.Step, outcome passes.Outcome) {
	statistics := map[string]int{"rewrites": outcome.Rewrites}
	maps.Copy(statistics, outcome.Statistics)
	r.phases = append(r.phases, phase{step.Pass.Name, step.Nesting, outcome.Time, statistics})
}

// summed merges the phases that have one name.
func summed(phases []phase) (merged []phase) {
	for _, p := range phases {
		i := slices.IndexFunc(merged, func(other phase) bool { return other.name == p.name })
		if i < 0 {
			i = len(merged)
			merged = append(merged, phase{name: p.name, statistics: map[string]int{}})
		}
		merged[i].time += p.time
		for name, count := range p.statistics {
			merged[i].statistics[name] += count
		}
	}
	return merged
}

func (p phase) label() string { return strings.Join(append(slices.Clip(p.nesting), p.name), " > ") }

func (r *reports) print(out io.Writer) {
	if r.timing {
		r.printTimes(out)
	}
	if r.statistics {
		r.printStatistics(out)
	}
}

func printHeading(out io.Writer, title string) {
	fmt.Fprintf(out, "===%s===\n  ... %s ...\n===%[1]s===\n", strings.Repeat("-", 73), title)
}

func (r *reports) printTimes(out io.Writer) {
	phases := r.phases
	if r.timingDisplay == "list" {
		phases = summed(phases)
		slices.SortStableFunc(phases, func(a, b phase) int { return cmp.Compare(b.time, a.time) })
	}
	total := phase{name: "Total"}
	for _, p := range phases {
		total.time += p.time
	}
	printHeading(out, "Execution time report")
	fmt.Fprintf(out, "  Total Execution Time: %.4f seconds\n\n", total.time.Seconds())
	fmt.Fprintln(out, "  ----Wall Time----  ----Name----")
	for _, p := range append(phases, total) {
		percent := 100 * p.time.Seconds() / total.time.Seconds()
		fmt.Fprintf(out, "  %8.4f (%5.1f%%)  %s\n", p.time.Seconds(), percent, p.label())
	}
}

func (r *reports) printStatistics(out io.Writer) {
	phases := r.phases
	if r.statisticsDisplay == "list" {
		phases = summed(phases)
	}
	printHeading(out, "Pass statistics report")
	for _, p := range phases {
		if len(p.statistics) > 0 {
			fmt.Fprintln(out, p.label())
		}
		for _, name := range slices.Sorted(maps.Keys(p.statistics)) {
			fmt.Fprintf(out, "  (S) %d %s\n", p.statistics[name], name)
		}
	}
}
