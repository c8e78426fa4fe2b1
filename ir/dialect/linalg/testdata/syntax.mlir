// RUN: opt --mlir-print-local-scope
func.func @f(%a: tensor<4x4xf32>, %v: tensor<4xf32>, %tiles: tensor<2x4x2xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.reduce { arith.maximumf } ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
  %3 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x4xf32>) dimensions = [0]
  %4 = linalg.map ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) (%x: f32, %unused: f32) {
    %twice = arith.addf %x, %x : f32
    linalg.yield %twice : f32
  }
  %5 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4x4xf32> -> tensor<2x4x2xf32>
  return
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<2x4x2xf32>) {
    %0 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%arg1 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
    %reduced = linalg.reduce { arith.maximumf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1] 
    %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [0] 
    %mapped = linalg.map ins(%arg1 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>)
      (%in: f32, %init: f32) {
        %2 = arith.addf %in, %in : f32
        linalg.yield %2 : f32
      }
    %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg2 : tensor<4x4xf32> -> tensor<2x4x2xf32>
    return
  }
}
