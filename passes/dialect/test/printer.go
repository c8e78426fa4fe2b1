package test

import (
	"bufio"
	"fmt"
	"io"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// A printer is a listener that writes each event under the name that MLIR's listeners have for it.
type printer struct{ out io.Writer }

// printEvents prints what a pass does, until the function that it returns is called.
func printEvents(r *passes.Run) (stop func()) {
	out := bufio.NewWriter(r.Out())
	stopListening := r.Listen(printer{out})
	return func() {
		stopListening()
		_ = out.Flush() // the IR is printed to the same place next, which reports any error
	}
}

func (p printer) Notify(event ir.Event) {
	switch event.Kind {
	case ir.OpInserted:
		p.inserted(event.Op)
	case ir.OpMoved:
		if next := event.From.Before; next != nil {
			fmt.Fprintf(p.out, "notifyOperationInserted: %s, previous = %s\n", event.Op.Name(), next.Name())
		} else {
			fmt.Fprintf(p.out, "notifyOperationInserted: %s, was last in block\n", event.Op.Name())
		}
	case ir.OpChanged, ir.OperandChanged:
		fmt.Fprintf(p.out, "notifyOperationModified: %s\n", event.Op.Name())
	case ir.OpReplacing:
		fmt.Fprintf(p.out, "notifyOperationReplaced: %s\n", event.Op.Name())
	case ir.OpErasing:
		fmt.Fprintf(p.out, "notifyOperationErased: %s\n", event.Op.Name())
	case ir.BlockInserted:
		p.block(event.Block, "unlinked")
	case ir.BlockMoved:
		p.block(event.Block, "linked")
	case ir.BlockErasing:
		fmt.Fprintln(p.out, "notifyBlockErased")
	}
}

func (p printer) block(block *ir.Block, was string) {
	fmt.Fprintf(p.out, "notifyBlockInserted into %s: was %s\n", block.Parent().Name(), was)
}

// inserted reports an op and, as one event covers them, all that is in it.
func (p printer) inserted(op *ir.Op) {
	fmt.Fprintf(p.out, "notifyOperationInserted: %s, was unlinked\n", op.Name())
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			p.block(block, "unlinked")
		}
		for nested := range region.Ops() {
			p.inserted(nested)
		}
	}
}
