package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// TestMain makes the test binary double as irscope, with some passes that misbehave.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		registry := driver.Standard()
		registry.Passes = append(registry.Passes,
			&passes.Pass{Name: "test-fail", Run: func(r *passes.Run) error { return r.Op.Errorf("failed, as asked") }},
			&passes.Pass{Name: "test-miscompile", Patterns: rewrite.NewSet([]*rewrite.Pattern{forgetAddend})},
			&passes.Pass{Name: "test-hang", Run: hang},
			&passes.Pass{Name: "test-hoard", Run: hoard})
		cli.Main(registry)
	}
	m.Run()
	stopChromium()
}

var forgetAddend = &rewrite.Pattern{
	Name: "forget-addend", Root: arith.AddI,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool { return rw.Replace(op, op.Operand(0)) },
}

func hang(*passes.Run) error {
	time.Sleep(time.Hour)
	return nil
}

var hoarded [][]byte

func hoard(*passes.Run) error {
	for {
		hoarded = append(hoarded, make([]byte, 8<<20))
		time.Sleep(time.Millisecond)
	}
}
