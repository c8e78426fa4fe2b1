// RUN: run --affine-carry-accumulators

// A loop of no trips stores nothing, so it may be given a constant, or a buffer that is already freed.

memref.global "private" constant @fixed : memref<2xi32> = dense<[5, 6]>

func.func @add(%sums: memref<2xi32>, %trips: index) -> i32 {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to %trips {
    %old = affine.load %sums[0] : memref<2xi32>
    %new = arith.addi %old, %one : i32
    affine.store %new, %sums[0] : memref<2xi32>
  }
  %count = affine.for %i = 0 to %trips iter_args(%n = %one) -> i32 {
    %old = affine.load %sums[1] : memref<2xi32>
    %new = arith.addi %old, %n : i32
    affine.store %new, %sums[1] : memref<2xi32>
    affine.yield %new : i32
  }
  return %count : i32
}

func.func @main() {
  %none = arith.constant 0 : index
  %three = arith.constant 3 : index
  %fixed = memref.get_global @fixed : memref<2xi32>
  %a = call @add(%fixed, %none) : (memref<2xi32>, index) -> i32
  vector.print %a : i32
  %own = memref.alloc() : memref<2xi32>
  memref.copy %fixed, %own : memref<2xi32> to memref<2xi32>
  %b = call @add(%own, %three) : (memref<2xi32>, index) -> i32
  vector.print %b : i32
  %sum = affine.load %own[0] : memref<2xi32>
  vector.print %sum : i32
  memref.dealloc %own : memref<2xi32>
  %c = call @add(%own, %none) : (memref<2xi32>, index) -> i32
  vector.print %c : i32
  return
}

// OUTPUT:
1
28
8
1
