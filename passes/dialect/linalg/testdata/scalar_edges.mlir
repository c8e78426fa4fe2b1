// RUN: opt --linalg-inline-scalar-operands

// A scalar operand is used as it is.
func.func @addf(%x: f32, %t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i) -> ()>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : f32) outs(%t : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// A buffer may change while the nest runs.
func.func @addf_2(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (0)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (0)>
module {
  func.func @addf(%arg0: f32, %arg1: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg1 : tensor<4xf32>) {
    ^bb0(%out: f32):
      %1 = arith.addf %arg0, %out : f32
      linalg.yield %1 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @addf_2(%arg0: memref<4xf32>) {
    linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.addf %in, %out : f32
      linalg.yield %0 : f32
    }
    return
  }
}
