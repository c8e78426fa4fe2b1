package syntax

import (
	"regexp"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// Until MLIR 18 the body of an scf.parallel ended in scf.yield, and had an scf.reduce anywhere for each result.
// Today one scf.reduce ends the body, with a region for each result:
//
//	scf.reduce(%a : f32) { A }
//	%b = ...                          =>      %b = ...
//	scf.reduce(%b : i32) { B }                scf.reduce(%a, %b : f32, i32) { A }, { B }
//	scf.yield
//
// Whether an scf.yield is old depends on the op around it, so this can't be mended line by line.

// maxLegacyDepth bounds the regions around a loop that is mended, as its lines are read once for each of them.
const maxLegacyDepth = 32

// LegacyFix updates the older syntax that parses, and that only the verifier refuses. It is nil if a source has none.
func LegacyFix(source string) *ir.Fix {
	if !strings.Contains(source, "scf.parallel") {
		return nil
	}
	updated := strings.Join(updateParallelLoops(strings.SplitAfter(source, "\n"), 0), "")
	if updated == source {
		return nil
	}
	return &ir.Fix{Title: updateTitle, End: len(source), Text: updated}
}

// updateParallelLoops mends the body of each scf.parallel in some lines, which are within depth regions.
func updateParallelLoops(lines []string, depth int) (updated []string) {
	for len(lines) > 0 {
		statement := lines[:statementLength(lines)]
		lines = lines[len(statement):]
		if len(statement) < 3 || depth > maxLegacyDepth {
			updated = append(updated, statement...)
			continue
		}
		first, last := statement[0], statement[len(statement)-1]
		body := updateParallelLoops(statement[1:len(statement)-1], depth+1)
		if strings.Contains(codeOf(first), "scf.parallel") {
			body = endInReduce(body)
		}
		updated = append(updated, slices.Concat([]string{first}, body, []string{last})...)
	}
	return updated
}

// statementLength counts the lines until the braces that the first one opens are closed.
func statementLength(lines []string) int {
	depth := 0
	for i, line := range lines {
		depth += strings.Count(codeOf(line), "{") - strings.Count(codeOf(line), "}")
		if depth <= 0 {
			return i + 1
		}
	}
	return len(lines)
}

func codeOf(line string) string {
	code, _, _ := strings.Cut(line, "//")
	return strings.TrimSpace(code)
}

// endInReduce gathers the reductions of a parallel loop's body at its end, in place of any scf.yield.
func endInReduce(body []string) (mended []string) {
	reduction := regexp.MustCompile(`^scf\.reduce ?\((%[^\s,]+) : (.*)\) \{$`)
	var values, types []string
	var regions [][]string // each with its first and last line
	for len(body) > 0 {
		statement := body[:statementLength(body)]
		body = body[len(statement):]
		code := codeOf(statement[0])
		parts := reduction.FindStringSubmatch(code)
		switch {
		case parts != nil && len(statement) > 1:
			values, types, regions = append(values, parts[1]), append(types, parts[2]), append(regions, statement)
		case code != "scf.yield":
			mended = append(mended, statement...)
		case regions == nil:
			mended = append(mended, strings.Replace(statement[0], code, "scf.reduce", 1))
		}
	}
	for i, region := range regions {
		opening := "}, {"
		if i == 0 {
			opening = "scf.reduce(" + strings.Join(values, ", ") + " : " + strings.Join(types, ", ") + ") {"
		}
		mended = append(mended, strings.Replace(region[0], codeOf(region[0]), opening, 1))
		mended = append(mended, region[1:len(region)-1]...)
		if i == len(regions)-1 {
			mended = append(mended, region[len(region)-1])
		}
	}
	return mended
}
