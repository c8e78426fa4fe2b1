package rewrite_test

import (
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
)

func TestUndoneChangesAreNotRetried(t *testing.T) {
	module, err := syntax.Parse("func.func @f() { return }", syntax.ParseOptions{Dialects: driver.Standard().Dialects})
	if err != nil {
		t.Fatal(err)
	}
	tries := 0
	undecided := &rewrite.Pattern{Name: "undecided", Root: fn.Return, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		tries++
		return tries < 10 && rw.Atomically(func() bool {
			rw.SetAttr(op, "tried", ir.UnitIf(true))
			return false
		})
	}}
	err = rewrite.Greedy(rewrite.New(), module, rewrite.NewSet([]*rewrite.Pattern{undecided}), rewrite.GreedyOptions{})
	if err != nil || tries != 1 {
		t.Errorf("it was tried %d times: %v", tries, err)
	}
}
