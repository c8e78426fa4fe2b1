// RUN: run --loop-invariant-subset-hoisting

// A pair stays in its loop if its padding matters, or if it may be out of bounds and the loop may not run.

// Each trip reads 5 in the last lane, and moves it to the front.
func.func @rotate(%t: tensor<2xi32>) -> tensor<2xi32> {
  %zero = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %r = affine.for %i = 0 to 2 iter_args(%a = %t) -> tensor<2xi32> {
    %v = vector.transfer_read %a[%zero], %five : tensor<2xi32>, vector<3xi32>
    %w = vector.shuffle %v, %v [2, 0, 1] : vector<3xi32>, vector<3xi32>
    %b = vector.transfer_write %w, %a[%zero] : vector<3xi32>, tensor<2xi32>
    affine.yield %b : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

func.func @square(%t: tensor<2xi32>, %trips: index, %at: index) -> tensor<2xi32> {
  %five = arith.constant 5 : i32
  %r = affine.for %i = 0 to %trips iter_args(%a = %t) -> tensor<2xi32> {
    %v = vector.transfer_read %a[%at], %five {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
    %w = arith.muli %v, %v : vector<2xi32>
    %b = vector.transfer_write %w, %a[%at] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    affine.yield %b : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

func.func @main() {
  %zero = arith.constant 0 : index
  %far = arith.constant 0x10000000000 : index
  %none = arith.constant 0 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %rotated = call @rotate(%t) : (tensor<2xi32>) -> tensor<2xi32>
  %same = call @square(%rotated, %zero, %far) : (tensor<2xi32>, index, index) -> tensor<2xi32>
  %v = vector.transfer_read %same[%zero], %none : tensor<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}

// OUTPUT:
( 5, 5 )
