package overlay

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/visual"
)

const loop = `func.func @f(%m: memref<8xi32>, %other: memref<8xi32>, %step: index) -> index {
  %c0 = arith.constant 0 : index
  %own = memref.alloc() : memref<8xi32>
  %view = memref.cast %m : memref<8xi32> to memref<?xi32>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %next = arith.addi %i, %step : index
  %again = arith.cmpi ult, %next, %c0 : index
  cf.cond_br %again, ^head(%next : index), ^exit
^exit:
  return %next : index
}
func.func @g(%t: tensor<4xi8>, %i: index, %x: i8) -> (tensor<4xi8>, tensor<4xi8>) {
  %seven = arith.constant 7 : i8
  %low = arith.andi %x, %seven : i8
  %u = tensor.insert %x into %t[%i] : tensor<4xi8>
  %v = tensor.insert %x into %u[%i] : tensor<4xi8>
  return %v, %t : tensor<4xi8>, tensor<4xi8>
}
func.func @shift(%a: memref<8xi8>, %b: memref<8xi8>, %y: i8) {
  %mine = memref.alloca() : memref<8xi8>
  affine.for %j = 1 to 8 {
    %x = affine.load %a[%j - 1] : memref<8xi8>
    affine.store %x, %b[%j] : memref<8xi8>
  }
  affine.for %k = 1 to 8 {
    %x = affine.load %a[%k - 1] : memref<8xi8>
    affine.store %x, %mine[%k] : memref<8xi8>
  }
  %pair:2 = arith.mulsi_extended %y, %y : i8
  %twice = arith.shli %pair#1, %pair#1 : i8
  return
}
func.func private @side()
func.func @doubts(%c: i1, %n: index) {
  %p = memref.alloca() : memref<8xi8>
  %q = memref.alloca() : memref<8xi8>
  %either = arith.select %c, %p, %q : memref<8xi8>
  affine.for %chosen = 1 to 8 {
    %x = affine.load %p[%chosen - 1] : memref<8xi8>
    affine.store %x, %either[%chosen] : memref<8xi8>
  }
  affine.for %both = 1 to 8 {
    %x = affine.load %either[%both] : memref<8xi8>
    %y = affine.load %p[%both - 1] : memref<8xi8>
    affine.store %y, %p[%both] : memref<8xi8>
  }
  affine.for %calling = 1 to 8 {
    func.call @side() : () -> ()
  }
  return
}`

func TestNotes(t *testing.T) {
	compilation := visual.Compile(visual.Job{Registry: driver.Standard(), Source: loop, Doing: func(string) {}})
	defer compilation.Close()
	step, err := compilation.Step(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	table := visual.Plain(step.After)
	for _, test := range []struct{ overlay, line, note string }{
		{"liveness", "arith.addi", "live on entry: %step, %c0 · last use of %i"}, // the loop needs %step again
		{"liveness", "memref.cast", "last use of %m · never used"},
		{"liveness", "cf.cond_br", "last use of %again"},
		{"dominance", "return %next", "immediately dominated by the block that ends on line 10"},
		{"aliasing", "@f", "%m may alias %other · %other may alias %m"},
		{"aliasing", "memref.alloc(", "%own aliases no other buffer here"},
		{"ranges", "%low = ", "%low: [0, 7]"},
		{"ranges", "@g", ""},
		{"aliasing", "@shift", "%a may alias %b · %b may alias %a"},
		{"dependences", "for %j", "parallel: it carries no dependence, unless %b overlaps %a"},
		{"dependences", "for %k", "parallel: it carries no dependence"},
		{"dependences", "for %chosen", "may carry a dependence from line 41 to line 42, as %p may overlap %either"},
		{"dependences", "for %both", "carries a dependence from line 47 to line 46"},
		{"dependences", "for %calling", "may carry a dependence from line 50 to line 50, as an op has unknown effects"},
		{"liveness", "%twice", "last use of %pair#1 · never used"},
		{"in-place", "%u = ", "needs a copy of %t"},
		{"in-place", "%v = ", "uses %u in place"},
		{"aliasing", "memref.cast", "%view is a view of %m"},
	} {
		overlay, err := New(compilation, step, test.overlay)
		if err != nil {
			t.Fatal(err)
		}
		var notes []string
		for i := range table.Len() { // row by row, which must not repeat a note
			rows := table.Rows(i, i+1)
			if err := overlay.Annotate(t.Context(), rows); err != nil {
				t.Fatal(err)
			}
			if cell := rows[0].Right; strings.Contains(cell.Text, test.line) {
				notes = append(notes, cell.Note)
			}
		}
		if len(notes) != 1 || notes[0] != test.note {
			t.Errorf("%s at %s: %q; want %q", test.overlay, test.line, notes, test.note)
		}
	}
}
