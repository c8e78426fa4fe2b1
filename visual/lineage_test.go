package visual

import (
	"regexp"
	"slices"
	"testing"
)

const kernels = `!m = memref<256x256xf32>
func.func @matmul(%a: !m, %b: !m, %c: !m) {
  affine.for %i = 0 to 256 { affine.for %j = 0 to 256 { affine.for %k = 0 to 256 {
    %x = affine.load %a[%i, %k] : !m
    %y = affine.load %b[%k, %j] : !m
    %z = affine.load %c[%i, %j] : !m
    %product = arith.mulf %x, %y : f32
    %sum = arith.addf %z, %product : f32
    affine.store %sum, %c[%i, %j] : !m
  }}}
  return
}
func.func @smooth(%a: memref<1026xf32>, %b: memref<1024xf32>) {
  affine.for %i = 0 to 1024 {
    %x = affine.load %a[%i] : memref<1026xf32>
    %y = affine.load %a[%i + 2] : memref<1026xf32>
    %sum = arith.addf %x, %y : f32
    affine.store %sum, %b[%i] : memref<1024xf32>
  }
  return
}
func.func @total(%a: memref<1024xf32>, %start: f32) -> f32 {
  %all = affine.for %i = 0 to 1024 iter_args(%so.far = %start) -> f32 {
    %x = affine.load %a[%i] : memref<1024xf32>
    %sum = arith.addf %so.far, %x fastmath<reassoc> : f32
    affine.yield %sum : f32
  }
  return %all : f32
}`

// A pass that works on a loop must not make the loop the origin of the work within it.
func TestOptimizedWorkStemsFromTheSourcesWork(t *testing.T) {
	compilation, steps := compile(t, Job{Source: kernels, Optimize: true, Target: "x86-64-v4"})
	last := steps[slices.IndexFunc(steps, func(step *Step) bool { return step.Name == "finish-loops" })].After
	isWork := regexp.MustCompile(`load |store |addf|mulf|shuffle|reduction`).MatchString
	lit := map[Op]bool{}
	for _, line := range steps[0].After.Lines {
		if isWork(line.Text) {
			for _, op := range compilation.Lineage(line.Op).Related {
				lit[op] = true
			}
		}
	}
	for _, line := range last.Lines {
		if isWork(line.Text) && !lit[line.Op] {
			t.Errorf("nothing lights %s", line.Text)
		}
	}
	for _, sign := range []string{"vector_store", "alloca", "vector.shuffle", "vector.reduction"} {
		if !last.Contains(sign) {
			t.Errorf("-O made no %s:\n%s", sign, last)
		}
	}
}
