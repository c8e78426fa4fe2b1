// RUN: opt --convert-linalg-to-loops

// The counter of an scf.for is no symbol, so the affine op that takes it is lowered.
func.func @load(%m: memref<4xf32>, %table: memref<4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%b: f32):
    %i = linalg.index 0 : index
    %0 = affine.load %table[symbol(%i)] : memref<4xf32>
    linalg.yield %0 : f32
  }
  return
}

// OUTPUT:
module {
  func.func @load(%arg0: memref<4xf32>, %arg1: memref<4xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    scf.for %arg2 = %c0 to %c4 step %c1 {
      %0 = memref.load %arg1[%arg2] : memref<4xf32>
      memref.store %0, %arg0[%arg2] : memref<4xf32>
    }
    return
  }
}
