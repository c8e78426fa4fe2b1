// RUN: opt --convert-elementwise-to-linalg

// A choice between whole tensors is not made element by element.
func.func @select(%p: i1, %x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.select %p, %x, %y : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// One by a tensor of bits is.
func.func @select_2(%p: tensor<4xi1>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.select %p, %x, %y : tensor<4xi1>, tensor<4xf32>
  return %0 : tensor<4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
module {
  func.func @select(%arg0: i1, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
    %0 = arith.select %arg0, %arg1, %arg2 : tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @select_2(%arg0: tensor<4xi1>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1, %arg2 : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%arg1 : tensor<4xf32>) {
    ^bb0(%in: i1, %in_0: f32, %in_1: f32, %out: f32):
      %1 = arith.select %in, %in_0, %in_1 : f32
      linalg.yield %1 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
