package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// debugCounters skip the first of some actions and stop after a count of them,
// so that a fault can be found by bisection.
type debugCounters struct {
	passes, patterns counter
	report           bool
}

type counter struct {
	set, limited      bool
	skip, count, seen int
}

// The actions, as mlir-opt tags them.
const passTag, patternTag = "pass-execution", "apply-pattern"

func (d *debugCounters) declare(inv *invocation) {
	usage := "Limit actions by `settings` such as " + patternTag + "-skip=2," + patternTag + "-count=5; also " +
		passTag + "."
	inv.flags.Func("mlir-debug-counter", usage, d.parse)
	inv.flags.BoolVar(&d.report, "mlir-print-debug-counter", false, "Report the debug counters at the end.")
}

func (d *debugCounters) parse(settings string) error {
	for setting := range strings.SplitSeq(settings, ",") {
		name, value, _ := strings.Cut(setting, "=")
		tag, isSkip := strings.CutSuffix(name, "-skip")
		tag, isCount := strings.CutSuffix(tag, "-count")
		c := map[string]*counter{passTag: &d.passes, patternTag: &d.patterns}[tag]
		n, err := strconv.Atoi(value)
		hasOneSuffix := isSkip != isCount
		if c == nil || !hasOneSuffix || err != nil {
			return fmt.Errorf("'%s' is not TAG-skip=N or TAG-count=N, where TAG is %s or %s", setting, passTag, patternTag)
		}
		c.set = true
		if isSkip {
			c.skip = n
		} else {
			c.count, c.limited = n, n >= 0
		}
	}
	return nil
}

// allows counts an action and reports whether it may happen.
func (c *counter) allows() bool {
	c.seen++
	return c.seen > c.skip && (!c.limited || c.seen <= c.skip+c.count)
}

func (d *debugCounters) attach(m *passes.Manager) {
	if d.patterns.set {
		m.Control = func(attempt rewrite.Attempt) bool { return attempt.Kind != rewrite.ByPattern || d.patterns.allows() }
	}
	if d.passes.set {
		m.Skip = func(*passes.Step) bool { return !d.passes.allows() }
	}
}

func (d *debugCounters) print(out io.Writer) {
	if !d.report {
		return
	}
	fmt.Fprintln(out, "DebugCounter counters:")
	d.patterns.print(out, patternTag)
	d.passes.print(out, passTag)
}

func (c counter) print(out io.Writer, tag string) {
	if !c.limited {
		c.count = -1
	}
	if c.set {
		fmt.Fprintf(out, "%-32s: {%d,%d,%d}\n", tag, c.seen, c.skip, c.count)
	}
}
