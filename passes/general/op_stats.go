package general

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// PrintOpStats counts the ops of each kind.
var PrintOpStats = &passes.Pass{
	Name:    "print-op-stats",
	Summary: "Reports how many ops there are of each kind.",
	On:      passes.Module,
	Options: []passes.Option{{Name: "json", Kind: passes.Bool, Doc: "Report them as JSON."}},
	Run:     printOpStats,
}

func printOpStats(r *passes.Run) error {
	kinds := map[*ir.OpDef]int{}
	for op := range r.Op.Walk() {
		kinds[op.Def]++
	}
	counts := map[string]int{}
	dialectWidth, nameWidth := 0, 0
	for def, count := range kinds {
		counts[def.Name] += count
		dialect := len(def.DialectName())
		dialectWidth, nameWidth = max(dialectWidth, dialect), max(nameWidth, len(def.Name)-dialect)
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if dialect, rest, _ := strings.Cut(name, "."); r.Bool("json") {
			lines = append(lines, fmt.Sprintf("  %q : %d", name, counts[name]))
		} else {
			lines = append(lines, fmt.Sprintf("%*s.%-*s, %d", dialectWidth+2, dialect, nameWidth, rest, counts[name]))
		}
	}
	if r.Bool("json") {
		fmt.Fprintf(r.Log(), "{\n%s\n}\n", strings.Join(lines, ",\n"))
	} else {
		fmt.Fprintf(r.Log(), "Operations encountered:\n-----------------------\n%s\n", strings.Join(lines, "\n"))
	}
	return nil
}
