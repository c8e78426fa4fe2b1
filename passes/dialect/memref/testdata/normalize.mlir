// RUN: opt --normalize-memrefs --resolve-ranked-shaped-type-result-dims --mlir-print-local-scope
#tiled = affine_map<(i) -> (i floordiv 4, i mod 4)>
func.func private @get(%m: memref<16xf32, #tiled>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<16xf32, #tiled>
  return %x : f32
}
func.func @caller(%x: f32, %i: index) -> f32 {
  %m = memref.alloca() : memref<16xf32, #tiled>
  affine.store %x, %m[%i + 1] : memref<16xf32, #tiled>
  %y = call @get(%m, %i) : (memref<16xf32, #tiled>, index) -> f32
  return %y : f32
}
// A copy depends on the shape, so this function stays as it is.
func.func @copies(%m: memref<16xf32, #tiled>, %n: memref<16xf32>) {
  memref.copy %m, %n : memref<16xf32, #tiled> to memref<16xf32>
  return
}
func.func @size(%t: tensor<?x4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %size = tensor.dim %flat, %c0 : tensor<?xf32>
  return %size : index
}
// OUTPUT:
module {
  func.func private @get(%arg0: memref<4x4xf32>, %arg1: index) -> f32 {
    %0 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%arg1)
    %1 = affine.apply affine_map<(d0) -> (d0 mod 4)>(%arg1)
    %2 = memref.load %arg0[%0, %1] : memref<4x4xf32>
    return %2 : f32
  }
  func.func @caller(%arg0: f32, %arg1: index) -> f32 {
    %alloca = memref.alloca() : memref<4x4xf32>
    affine.store %arg0, %alloca[(symbol(%arg1) + 1) floordiv 4, symbol(%arg1) - ((symbol(%arg1) + 1) floordiv 4) * 4 + 1] : memref<4x4xf32>
    %0 = call @get(%alloca, %arg1) : (memref<4x4xf32>, index) -> f32
    return %0 : f32
  }
  func.func @copies(%arg0: memref<16xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>, %arg1: memref<16xf32>) {
    memref.copy %arg0, %arg1 : memref<16xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>> to memref<16xf32>
    return
  }
  func.func @size(%arg0: tensor<?x4xf32>) -> index {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x4xf32>
    %0 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%dim]
    return %0 : index
  }
}
