// RUN: run --engine=interp --transform-interpreter

// The row that is read lies in the padding, which a read of the source would not check for.
func.func @padded_row(%t: tensor<1x2xi32>, %row: index) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %padded = tensor.pad %t low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<1x2xi32> to tensor<2x2xi32>
  %v = vector.transfer_read %padded[%row, %zero], %nine {in_bounds = [true]} : tensor<2x2xi32>, vector<2xi32>
  return %v : vector<2xi32>
}

// The place is out of bounds, and the loop makes no trip.
func.func @never(%m: memref<2xi32>, %trips: index, %at: index) {
  %none = arith.constant 0 : i32
  affine.for %i = 0 to %trips {
    %v = vector.transfer_read %m[%at], %none {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
    %w = arith.addi %v, %v : vector<2xi32>
    vector.transfer_write %w, %m[%at] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  }
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = memref.alloca() : memref<2xi32>
  call @never(%m, %zero, %one) : (memref<2xi32>, index, index) -> ()
  %t = arith.constant dense<4> : tensor<1x2xi32>
  %v = call @padded_row(%t, %one) : (tensor<1x2xi32>, index) -> vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %vectorized = transform.structured.vectorize_children_and_apply_patterns %functions {vectorize_padding}
      : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_transfers %vectorized : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
( 9, 9 )
