// RUN: opt --tile-stencils --share-neighbours --canonicalize --mlir-print-local-scope --remarks-filter=.
!grid = memref<200x200xf32>

func.func @blur(%a: !grid, %b: !grid) {
  %x, %y = memref.distinct_objects %a, %b
    : !grid, !grid
  affine.for %time = 0 to 64 {
    affine.for %i = 1 to 199 {
      affine.for %j = 0 to 200 {
        %up = affine.load %x[%i - 1, %j] : !grid
        %down = affine.load %x[%i + 1, %j] : !grid
        %sum = arith.addf %up, %down : f32
        affine.store %sum, %y[%i, %j] : !grid
      }
    }
    affine.for %i = 1 to 199 {
      affine.for %j = 0 to 200 {
        %new = affine.load %y[%i, %j] : !grid
        affine.store %new, %x[%i, %j] : !grid
      }
    }
  }
  return
}

!row = memref<66xf64>
!line = vector<8xf64>

func.func @differences(%a: !row, %b: !row) {
  %x, %y = memref.distinct_objects %a, %b
    : !row, !row
  affine.for %i = 1 to 65 step 8 {
    %left = affine.vector_load %x[%i - 1] : !row, !line
    %right = affine.vector_load %x[%i + 1] : !row, !line
    %d = arith.subf %right, %left : !line
    affine.vector_store %d, %y[%i] : !row, !line
  }
  return
}
// A row needs one that is far away, so no tile can go ahead of the others.
func.func @mirror(%a: !grid) {
  affine.for %time = 0 to 64 {
    affine.for %i = 0 to 199 {
      affine.for %j = 0 to 200 {
        %far = affine.load %a[199 - %i, %j] : !grid
        affine.store %far, %a[%i + 1, %j] : !grid
      }
    }
  }
  return
}
// OUTPUT:
<stdin>:42:3: remark: can't tile time: the affine.store on line 46 and the affine.load on line 45 may touch one element from trips that are far apart
  affine.for %time = 0 to 64 {
  ^
module {
  func.func @blur(%arg0: memref<200x200xf32>, %arg1: memref<200x200xf32>) {
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<200x200xf32>, memref<200x200xf32>
    affine.for %arg2 = 0 to 64 step 32 {
      affine.for %arg3 = 1 to 263 step 16 {
        affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 32)>(%arg2) {
          affine.for %arg5 = max affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2, 1)>(%arg3, %arg4, %arg2) to min affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2 + 16, 199)>(%arg3, %arg4, %arg2) {
            affine.for %arg6 = 0 to 200 {
              %1 = affine.load %0#0[%arg5 - 1, %arg6] : memref<200x200xf32>
              %2 = affine.load %0#0[%arg5 + 1, %arg6] : memref<200x200xf32>
              %3 = arith.addf %1, %2 : f32
              affine.store %3, %0#1[%arg5, %arg6] : memref<200x200xf32>
            }
          }
          affine.for %arg5 = max affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2 - 1, 1)>(%arg3, %arg4, %arg2) to min affine_map<(d0, d1, d2) -> (d0 - d1 * 2 + d2 * 2 + 15, 199)>(%arg3, %arg4, %arg2) {
            affine.for %arg6 = 0 to 200 {
              %1 = affine.load %0#1[%arg5, %arg6] : memref<200x200xf32>
              affine.store %1, %0#0[%arg5, %arg6] : memref<200x200xf32>
            }
          }
        }
      }
    }
    return
  }
  func.func @differences(%arg0: memref<66xf64>, %arg1: memref<66xf64>) {
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<66xf64>, memref<66xf64>
    %1 = affine.vector_load %0#0[0] : memref<66xf64>, vector<8xf64>
    %2 = vector.shuffle %1, %1 [2, 3, 4, 5, 6, 7, 8, 9] : vector<8xf64>, vector<8xf64>
    %3 = affine.for %arg2 = 1 to 65 step 8 iter_args(%arg3 = %2) -> (vector<8xf64>) {
      %4 = affine.vector_load %0#0[%arg2 + 1] : memref<66xf64>, vector<8xf64>
      %5 = vector.shuffle %arg3, %4 [6, 7, 8, 9, 10, 11, 12, 13] : vector<8xf64>, vector<8xf64>
      %6 = arith.subf %4, %5 : vector<8xf64>
      affine.vector_store %6, %0#1[%arg2] : memref<66xf64>, vector<8xf64>
      affine.yield %4 : vector<8xf64>
    }
    return
  }
  func.func @mirror(%arg0: memref<200x200xf32>) {
    affine.for %arg1 = 0 to 64 {
      affine.for %arg2 = 0 to 199 {
        affine.for %arg3 = 0 to 200 {
          %0 = affine.load %arg0[-%arg2 + 199, %arg3] : memref<200x200xf32>
          affine.store %0, %arg0[%arg2 + 1, %arg3] : memref<200x200xf32>
        }
      }
    }
    return
  }
}
