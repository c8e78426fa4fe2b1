package e2e

import (
	"testing"

	"github.com/irscope/irscope/session/api"
)

func TestDependences(t *testing.T) {
	p := explorerOn(t, api.Document{Pipeline: "--affine-loop-tile=tile-size=3", Source: `
func.func @sweep(%m: memref<64x64xf32>) {
  affine.for %i = 1 to 64 {
    affine.for %j = 1 to 7 {
      %x = affine.load %m[%i - 1, %j - 1] : memref<64x64xf32>
      %y = affine.load %m[%i, %j + 2] : memref<64x64xf32>
      %sum = arith.addf %x, %y : f32
      affine.store %sum, %m[%i, %j] : memref<64x64xf32>
    }
  }
  return
}`})
	p.step("affine-loop-tile")
	p.tab("IR")
	p.choose("select[aria-label=Overlay]", "dependences")
	p.see(".cell .note", "carries a dependence")
	p.see(".cell .note", "flow from line")
	p.tab("Graph")
	p.choose("select[aria-label='Kind of graph']", "iterations")
	p.see(".node.caption", "After: the nest on line")
	p.see(".node.trip", "48")
}
