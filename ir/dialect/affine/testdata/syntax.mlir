// RUN: opt --mlir-print-local-scope
func.func @ops(%m: memref<?x8xf32>, %n: index, %zero: f32) {
  %size = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
  affine.for %i = max affine_map<()[s0] -> (0, s0 - 8)>()[%n] to %size step 2 {
    affine.prefetch %m[%i + 2, 0], read, locality<3>, data : memref<?x8xf32>
    %v = affine.vector_load %m[%i, symbol(%n) mod 4] : memref<?x8xf32>, vector<4xf32>
    affine.if affine_set<(d0)[s0] : (d0 - s0 == 0)>(%i)[%n] {
      affine.vector_store %v, %m[%i floordiv 2, 0] : memref<?x8xf32>, vector<4xf32>
    }
  }
  %sum = affine.parallel (%i, %j) = (0, 0) to (min(symbol(%n), 4), 8) step (1, 2) reduce ("addf") -> f32 {
    %x = affine.load %m[%i, %j] : memref<?x8xf32>
    affine.yield %x : f32
  }
  return
}
// OUTPUT:
module {
  func.func @ops(%arg0: memref<?x8xf32>, %arg1: index, %arg2: f32) {
    %0 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg1]
    affine.for %arg3 = max affine_map<()[s0] -> (0, s0 - 8)>()[%arg1] to %0 step 2 {
      affine.prefetch %arg0[%arg3 + 2, 0], read, locality<3>, data : memref<?x8xf32>
      %2 = affine.vector_load %arg0[%arg3, symbol(%arg1) mod 4] : memref<?x8xf32>, vector<4xf32>
      affine.if affine_set<(d0)[s0] : (d0 - s0 == 0)>(%arg3)[%arg1] {
        affine.vector_store %2, %arg0[%arg3 floordiv 2, 0] : memref<?x8xf32>, vector<4xf32>
      }
    }
    %1 = affine.parallel (%arg3, %arg4) = (0, 0) to (min(symbol(%arg1), 4), 8) step (1, 2) reduce ("addf") -> (f32) {
      %2 = affine.load %arg0[%arg3, %arg4] : memref<?x8xf32>
      affine.yield %2 : f32
    }
    return
  }
}
