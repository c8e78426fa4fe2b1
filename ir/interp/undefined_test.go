package interp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
)

const setting = `
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %%n = arith.constant %d : index
  %%c0 = arith.constant 0 : index
  %%c1 = arith.constant 1 : index
  %%c2 = arith.constant 2 : index
  %%x = arith.constant 7 : i32
  %%m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%%x : i32) outs(%%m : memref<4xi32>)
  %%grid = memref.alloc() : memref<4x4xi32>
  linalg.fill ins(%%x : i32) outs(%%grid : memref<4x4xi32>)
  %%t = arith.constant dense<3> : tensor<4xi32>
  %s
  return
}`

// A misuse is some ops that are defined for one value of %n, and not for another.
type misuse struct {
	good, bad  int64
	says, text string
}

var undefinedAlways = []misuse{
	{1, 0, "needs the sizes of", `%p = ub.poison : tensor<?xindex>
		%one = tensor.splat %n[%c1] : tensor<?xindex>
		%isGood = arith.cmpi eq, %n, %c1 : index
		%chosen = arith.select %isGood, %one, %p : tensor<?xindex>
		%part = tensor.extract_slice %chosen[0] [1] [1] : tensor<?xindex> to tensor<1xindex>`},
	{3, 11, "out of range for the basis", `%d:2 = affine.delinearize_index %n into (1, 4) : index, index
		vector.print %d#0 : index`},
	{1, 0, "not positive", `%p = ub.poison : index
		%d:2 = affine.delinearize_index %p into (%n) : index, index`},
	{3, 4, "out of range for the basis", `%l = affine.linearize_index disjoint [%c1, %n] by (2, 4) : index
		vector.print %l : index`},
	{3, 1 << 62, "wraps", `%l = affine.linearize_index [%n, %c1] by (4) : index
		vector.print %l : index`},
	{2, 3, "out of bounds", `%v = memref.subview %m[%n] [%c2] [%c1] : memref<4xi32> to !any`},
	{1, 2, "casts the strides", `%v = memref.subview %m[0] [%c2] [%n] : memref<4xi32> to memref<?xi32, strided<[?]>>
		%w = memref.cast %v : memref<?xi32, strided<[?]>> to memref<?xi32>`},
	{2, 3, "expands sizes", `%d = memref.cast %m : memref<4xi32> to memref<?xi32>
		%e = memref.expand_shape %d [[0, 1]] output_shape [%n, 2] : memref<?xi32> into memref<?x2xi32>`},
	{4, 3, "not contiguous", `%v = memref.subview %grid[0, 0] [2, %n] [1, 1] : memref<4x4xi32> to memref<2x?xi32, strided<[4, 1]>>
		%c = memref.collapse_shape %v [[0, 1]] : memref<2x?xi32, strided<[4, 1]>> into memref<?xi32, strided<[?]>>`},
	{4, 3, "reshapes sizes", `%shape = memref.alloca() : memref<1xindex>
		memref.store %n, %shape[%c0] : memref<1xindex>
		%r = memref.reshape %m(%shape) : (memref<4xi32>, memref<1xindex>) -> memref<?xi32>`},
	{8, 12, "out of bounds", `%bytes = memref.alloca() : memref<16xi8>
		%v = memref.view %bytes[%n][] : memref<16xi8> to memref<2xi32>`},
	{4, 5, "does not fit", `%e = tensor.empty(%n) : tensor<?xi32>
		%c = linalg.copy ins(%t : tensor<4xi32>) outs(%e : tensor<?xi32>) -> tensor<?xi32>`},
	{1, 2, "rules out", `%p = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : i32 } : tensor<4xi32> to tensor<5xi32>`},
	{0, -1, "negative", `%p = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : i32 } : tensor<4xi32> to tensor<?xi32>`},
	{2, 3, "joins sizes", `%a = tensor.empty(%c2) : tensor<1x?xi32>
		%b = tensor.empty(%n) : tensor<1x?xi32>
		%c = tensor.concat dim(0) %a, %b : (tensor<1x?xi32>, tensor<1x?xi32>) -> tensor<2x?xi32>`},
	{2, 3, "packed sizes", `%e = tensor.empty(%n) : tensor<?x2xi32>
		%p = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<4xi32> -> tensor<?x2xi32>`},
	{1, 0, "twice", `%at = tensor.from_elements %c0, %n : tensor<2x1xindex>
		%g = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<4xi32>, tensor<2x1xindex>) -> tensor<2xi32>`},
	{1, 0, "two lanes", `%at = vector.from_elements %c0, %n : vector<2xindex>
		%on = arith.constant dense<true> : vector<2xi1>
		%v = vector.broadcast %x : i32 to vector<2xi32>
		vector.scatter %m[%c0] [%at], %on, %v : memref<4xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32>`},
	{1, 0, "divides by zero", `%i = affine.apply affine_map<()[a, b] -> (a mod b)>()[%c2, %n]`},
	{0, -1, "negative size", `%e = tensor.empty(%n) : tensor<?xi32>`},
	{0, -1, "negative size", `%e = memref.alloca(%n) : memref<?xi32>`},
	{4, 3, "copies sizes [4] to sizes [3]", `%e = memref.alloca(%n) : memref<?xi32>
		memref.copy %m, %e : memref<4xi32> to memref<?xi32>`},
	{1, 2, "failed: not one", `%holds = arith.cmpi eq, %n, %c1 : index
		cf.assert %holds, "not one"`},
	{1, 2, "operands of different sizes", `%a = tensor.splat %x[%c1] : tensor<?xi32>
		%b = tensor.splat %x[%n] : tensor<?xi32>
		%c = arith.addi %a, %b : tensor<?xi32>`},
	{1, 0, "has the step 0", `scf.for %i = %c0 to %c2 step %n {}`},
	{1, 0, "has the steps [0]", `%step = arith.addi %n, %c0 : index
		scf.parallel (%i) = (%c0) to (%c2) step (%step) {}`},
	{0, 1, "not a heap allocation", `%local = memref.alloca() : memref<i32>
		scf.for %i = %c0 to %n step %c1 { memref.dealloc %local : memref<i32> }`},
	{3, 4, "writes 4 bytes at offset 16, which is out of bounds", `%v = memref.reinterpret_cast %m
		  to offset: [%n], sizes: [%c1], strides: [%c1]
		  : memref<4xi32> to !any
		memref.store %x, %v[%c0] : !any`},
	{2, 1, "places that overlap", `%tag = memref.alloca() : memref<1xi32>
		memref.dma_start %m[%c0], %m[%n], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32>, memref<1xi32>`},
	{0, 1, "asks for dimension 1 of a shape of rank 1", `%d = memref.dim %m, %n : memref<4xi32>`},
	{4, 3, "casts sizes [3]", `%e = tensor.empty(%n) : tensor<?xi32>
		%c = tensor.cast %e : tensor<?xi32> to tensor<4xi32>`},
	{2, 0, "has the tiles [0]", `%e = tensor.empty(%c2, %c2) : tensor<?x?xi32>
		%p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%n] into %e : tensor<4xi32> -> tensor<?x?xi32>`},
	{4, 3, "has no padding", `%plain = tensor.empty(%n) : tensor<?xi32>
		%e = tensor.empty() : tensor<2x2xi32>
		%p = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?xi32> -> tensor<2x2xi32>`},
	{1, 2, "writes sizes [1] to sizes [2]", `%a = tensor.empty(%c1) : tensor<?xi32>
		%b = tensor.empty(%n) : tensor<?xi32>
		%c = bufferization.materialize_in_destination %a in %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>`},
	{4, 3, "reshapes sizes [4] to [3]", `%shape = tensor.from_elements %n : tensor<1xindex>
		%r = tensor.reshape %t(%shape) : (tensor<4xi32>, tensor<1xindex>) -> tensor<?xi32>`},
	{2, 3, "inserts sizes [2] into a slice of sizes [3]", `%a = tensor.empty(%c2) : tensor<?xi32>
		%r = tensor.insert_slice %a into %t[0] [%n] [1] : tensor<?xi32> into tensor<4xi32>`},
	{1, 2, "assumes what is false", `%holds = arith.cmpi eq, %n, %c1 : index
		llvm.intr.assume %holds : i1`},
}

var undefinedInASource = []misuse{
	{0, 1, "result of 'bufferization.clone'", `%c = bufferization.clone %m : memref<4xi32> to memref<4xi32>
		scf.for %i = %c0 to %n step %c1 { memref.store %x, %c[%i] : memref<4xi32> }`},
	{0, 1, "source of 'bufferization.clone'", `%c = bufferization.clone %m : memref<4xi32> to memref<4xi32>
		scf.for %i = %c0 to %n step %c1 { memref.store %x, %m[%i] : memref<4xi32> }`},
	{0, 1, "result of 'bufferization.to_buffer'", `%b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
		scf.for %i = %c0 to %n step %c1 { memref.store %x, %b[%i] : memref<4xi32> }`},
	{0, 1, "whose buffer is then written", `%u = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
		scf.for %i = %c0 to %n step %c1 { memref.store %x, %m[%i] : memref<4xi32> }
		%e = tensor.extract %u[%c0] : tensor<4xi32>
		vector.print %e : i32`},
	{0, 1 << 62, "wraps at 64 bits", `%c4 = arith.constant 4 : index
		%i = arith.muli %n, %c4 : index
		%j = arith.addi %i, %c1 : index
		memref.store %x, %m[%j] : memref<4xi32>`},
	{1, 1 << 62, "wraps at 64 bits", `%i = affine.apply affine_map<(i) -> (i * 4)>(%n)`},
	{2, -2, "not positive", `%i = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%c2, %n]`},
	{-5, -1 << 63, "wraps at 64 bits", `scf.for %i = %c1 to %n step %c1 {}`},
	{1, 2, "races", `scf.parallel (%i) = (%c0) to (%n) step (%c1) { memref.store %x, %m[%c0] : memref<4xi32> }`},
	{1, 2, "races", `affine.parallel (%i) = (0) to (symbol(%n)) {
		%y = affine.load %m[%i + 1] : memref<4xi32>
		affine.store %y, %m[%i] : memref<4xi32> }`},
	{1, 2, "another iteration writes", `%r = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<4xi32> {
		scf.forall.in_parallel { tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xi32> into tensor<4xi32> } }`},
	{2, 3, "out of bounds", `%v = vector.load %grid[%c0, %n] : memref<4x4xi32>, vector<2xi32>`},
	{2, 1, "overlap", `%a = memref.subview %m[%c0] [%c2] [%c1] : memref<4xi32> to !any
		%b = memref.subview %m[%n] [%c2] [%c1] : memref<4xi32> to !any
		memref.copy %a, %b : !any to !any`},
	{1, 0, "overlap", `%a = memref.subview %m[%c0] [%c2] [%c2] : memref<4xi32> to !any
		%b = memref.subview %m[%n] [%c2] [%c2] : memref<4xi32> to !any
		%d:2 = memref.distinct_objects %a, %b : !any, !any`},
	{0, 1, "rank 0", `%one = memref.alloca() : memref<i32>
		%on = arith.constant dense<true> : vector<2xi1>
		%v = vector.broadcast %x : i32 to vector<2xi32>
		scf.for %i = %c0 to %n step %c1 { vector.maskedstore %one[], %on, %v : memref<i32>, vector<2xi1>, vector<2xi32> }`},
	{2, 1, "alignment", `%v = vector.load %m[%n] {alignment = 8} : memref<4xi32>, vector<2xi32>`},
	{2, 1, "alignment", `memref.store %x, %m[%n] {alignment = 8} : memref<4xi32>`},
	{2, 1, "alignment", `%a = memref.subview %m[%n] [%c2] [%c1] : memref<4xi32> to !any
		%b = memref.assume_alignment %a, 8 : !any`},
}

func (u misuse) run(t *testing.T, n int64, strict bool) error {
	module, err := driver.Read(fmt.Sprintf(setting, n, u.text), syntax.ParseOptions{Dialects: driver.Standard().Dialects})
	if err != nil {
		t.Fatalf("%s\n%v", u.text, err)
	}
	_, err = standard.Run(t.Context(), module, "main", interp.Options{Strict: strict})
	return err
}

func (u misuse) check(t *testing.T, strict bool) {
	if err := u.run(t, u.good, true); err != nil {
		t.Errorf("%s\nfails for %d: %v", u.text, u.good, err)
	}
	var fault interp.Fault
	if err := u.run(t, u.bad, strict); !errors.As(err, &fault) || fault.Reason != nil || !strings.Contains(err.Error(), u.says) {
		t.Errorf("%s\ngives %v for %d, want %q", u.text, err, u.bad, u.says)
	}
}

func TestUndefinedOpsStopARun(t *testing.T) {
	for _, u := range undefinedAlways {
		u.check(t, false)
	}
}

func TestBrokenAssumptionsStopOnlyAStrictRun(t *testing.T) {
	for _, u := range undefinedInASource {
		u.check(t, true)
		if err := u.run(t, u.bad, false); err != nil {
			t.Errorf("%s\nstops an ordinary run: %v", u.text, err)
		}
	}
}
