package arith_test

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/syntax"
)

// No text can say this, but a pattern can make it.
func TestAConstantOfDynamicShapeIsInvalid(t *testing.T) {
	dynamic, err := syntax.ParseWith("tensor<?xi8>", syntax.ParseOptions{}, (*syntax.Parser).Type)
	if err != nil {
		t.Fatal(err)
	}
	err = ir.VerifyOp(arith.Number(ir.NewBuilder(), dynamic, 1).Op())
	if err == nil || !strings.Contains(err.Error(), "must have a static shape") {
		t.Errorf("the verifier says: %v", err)
	}
}
