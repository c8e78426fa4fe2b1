package visual

import (
	"slices"
	"strings"
)

// OpOnSourceLine returns the op that a line of the source belongs to, or 0. The listing is that of the source.
//
// An op knows only the line where it starts. Any other line belongs to the nearest op above it, past the regions that
// have closed in between:
//
//	%r = linalg.generic {...}     starts the generic
//	    outs(%t : tensor<f32>) {  the generic's
//	^bb0(%x: f32):                the generic's
//	  linalg.yield %x : f32       starts the yield
//	} -> tensor<f32>              the generic's
func (l *Listing) OpOnSourceLine(source string, number int) Op {
	starts := map[int]Op{}
	for _, line := range slices.Backward(l.Lines) {
		starts[int(line.Source)] = line.Op
	}
	if op, startsHere := starts[number]; startsHere {
		return op
	}
	lines := strings.Split(source, "\n")
	if number < 1 || number > len(lines) {
		return 0
	}
	code := codeOf(lines[number-1])
	if code == "" || definesAlias(code) {
		return 0
	}
	if strings.HasSuffix(code, "=") {
		return starts[number+1] // the names of results, with their op on the next line
	}
	// depth counts the regions to leave, going up, before an op can be the one.
	depth := 0
	if code[0] == '}' || code[0] == '^' {
		depth = 1
	}
	for above := number - 1; above > 0; above-- {
		code := codeOf(lines[above-1])
		depth += strings.Count(code, "}") - strings.Count(code, "{")
		if op, startsHere := starts[above]; startsHere && depth <= 0 {
			return op
		}
	}
	return 0
}

func codeOf(line string) string {
	code, _, _ := strings.Cut(line, "//")
	return strings.TrimSpace(code)
}

func definesAlias(code string) bool {
	name, _, assigns := strings.Cut(code, "=")
	isOneName := !strings.ContainsAny(strings.TrimSpace(name), " <")
	return assigns && isOneName && (code[0] == '#' || code[0] == '!')
}
