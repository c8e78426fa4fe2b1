// RUN: opt --affine-loop-tile=tile-size=4 --mlir-print-local-scope --remarks-filter=.
func.func @by_columns(%a: memref<10x8xf32>, %b: memref<10x8xf32>) {
  affine.for %j = 0 to 8 {
    affine.for %i = 0 to 10 {
      %x = affine.load %a[%i, %j] : memref<10x8xf32>
      affine.store %x, %b[%i, %j] : memref<10x8xf32>
    }
  }
  return
}
// Each element needs the one above and to the right of it.
func.func @skewed(%m: memref<9x9xf32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      %x = affine.load %m[%i - 1, %j + 1] : memref<9x9xf32>
      affine.store %x, %m[%i, %j] : memref<9x9xf32>
    }
  }
  return
}
// OUTPUT:
<stdin>:13:3: remark: can't tile: the affine.load on line 15 must follow the affine.store on line 16 (flow dependence at distance (1, -1))
  affine.for %i = 1 to 9 {
  ^
module {
  func.func @by_columns(%arg0: memref<10x8xf32>, %arg1: memref<10x8xf32>) {
    affine.for %arg2 = 0 to 8 step 4 {
      affine.for %arg3 = 0 to 10 step 4 {
        affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 4)>(%arg2) {
          affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to min affine_map<(d0) -> (d0 + 4, 10)>(%arg3) {
            %0 = affine.load %arg0[%arg5, %arg4] : memref<10x8xf32>
            affine.store %0, %arg1[%arg5, %arg4] : memref<10x8xf32>
          }
        }
      }
    }
    return
  }
  func.func @skewed(%arg0: memref<9x9xf32>) {
    affine.for %arg1 = 1 to 9 {
      affine.for %arg2 = 0 to 8 {
        %0 = affine.load %arg0[%arg1 - 1, %arg2 + 1] : memref<9x9xf32>
        affine.store %0, %arg0[%arg1, %arg2] : memref<9x9xf32>
      }
    }
    return
  }
}
