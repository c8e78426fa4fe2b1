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
module {
  func.func @copy(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: index) {
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c1 : memref<?x?xf32>
    %0 = arith.cmpi eq, %dim, %dim : index
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %1 = arith.cmpi eq, %dim_0, %dim : index
    %2 = arith.andi %0, %1 : i1
    %3 = affine.max affine_map<()[s0] -> (0, s0)>()[%arg2]
    %4 = affine.max affine_map<()[s0] -> (0, s0)>()[%dim]
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    %collapse_shape_1 = memref.collapse_shape %arg1 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    scf.if %2 {
      affine.for %arg3 = 0 to affine_map<()[s0, s1] -> (s0 * s1)>()[%3, %4] {
        %5 = affine.load %collapse_shape[%arg3] : memref<?xf32>
        affine.store %5, %collapse_shape_1[%arg3] : memref<?xf32>
      }
    } else {
      affine.for %arg3 = 0 to %arg2 {
        affine.for %arg4 = 0 to %dim {
          %5 = affine.load %arg0[%arg3, %arg4] : memref<?x?xf32>
          affine.store %5, %arg1[%arg3, %arg4] : memref<?x?xf32>
        }
      }
    }
    return
  }
  func.func @sum(%arg0: memref<9x3xi32>, %arg1: i32) -> i32 {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<9x3xi32> into memref<27xi32>
    %0 = affine.for %arg2 = 0 to 27 iter_args(%arg3 = %arg1) -> (i32) {
      %1 = affine.load %collapse_shape[%arg2] : memref<27xi32>
      %2 = arith.addi %arg3, %1 : i32
      affine.yield %2 : i32
    }
    return %0 : i32
  }
  func.func @kept(%arg0: memref<9x3xi32>, %arg1: memref<3xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 9 {
      affine.for %arg4 = 0 to 2 {
        affine.store %arg2, %arg0[%arg3, %arg4] : memref<9x3xi32>
      }
    }
    affine.for %arg3 = 0 to 9 {
      affine.for %arg4 = 0 to 3 {
        %0 = affine.load %arg1[%arg4] : memref<3xi32>
        affine.store %0, %arg0[%arg3, %arg4] : memref<9x3xi32>
      }
    }
    return
  }
}
