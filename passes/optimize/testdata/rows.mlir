// RUN: opt --join-rows --canonicalize --cse --mlir-print-local-scope
// The second buffer may have longer rows than the first, which only run time tells.
func.func @copy(%from: memref<?x?xf32>, %to: memref<?x?xf32>, %rows: index) {
  %c1 = arith.constant 1 : index
  %columns = memref.dim %from, %c1 : memref<?x?xf32>
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      %x = affine.load %from[%i, %j] : memref<?x?xf32>
      affine.store %x, %to[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
func.func @sum(%m: memref<9x3xi32>, %start: i32) -> i32 {
  %total = affine.for %i = 0 to 9 iter_args(%outer = %start) -> i32 {
    %row = affine.for %j = 0 to 3 iter_args(%inner = %outer) -> i32 {
      %x = affine.load %m[%i, %j] : memref<9x3xi32>
      %more = arith.addi %inner, %x : i32
      affine.yield %more : i32
    }
    affine.yield %row : i32
  }
  return %total : i32
}
// These stay: one skips the end of each row, and the other reads one row again and again.
func.func @kept(%m: memref<9x3xi32>, %row: memref<3xi32>, %x: i32) {
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to 2 {
      affine.store %x, %m[%i, %j] : memref<9x3xi32>
    }
  }
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to 3 {
      %y = affine.load %row[%j] : memref<3xi32>
      affine.store %y, %m[%i, %j] : memref<9x3xi32>
    }
  }
  return
}
// OUTPUT:
