// RUN: opt --transform-interpreter
// Which operands of a nest are needless.

// One tensor that is read in two orders is two inputs.
func.func @subf(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Two outputs are one if they get the same value.
func.func @negf(%t: tensor<2xf32>, %u: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0, %1, %2 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%t : tensor<2xf32>) outs(%u, %u, %u : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %d: f32):
    %n = arith.negf %a : f32
    linalg.yield %n, %n, %a : f32, f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// An unused input still gives a loop its range.
func.func @addf(%t: tensor<?xf32>, %u: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<?xf32>) outs(%u : tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %b, %b : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}

// An output that nothing uses still feeds another.
func.func @mulf(%t: tensor<4xf32>, %u: tensor<f32>, %w: tensor<f32>) -> tensor<f32> {
  %0, %1 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<4xf32>) outs(%u, %w : tensor<f32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %s = arith.addf %a, %b : f32
    %p = arith.mulf %s, %c : f32
    linalg.yield %s, %p : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %1 : tensor<f32>
}

// One that only keeps its own value goes.
func.func @negf_2(%t: tensor<4xf32>, %u: tensor<4xf32>, %w: tensor<4xf32>) -> tensor<4xf32> {
  %0, %1 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%t : tensor<4xf32>) outs(%u, %w : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %n = arith.negf %a : f32
    linalg.yield %n, %c : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %0 : tensor<4xf32>
}

// A buffer is written for its own sake.
func.func @generic(%x: memref<4xf32>, %y: memref<4xf32>, %z: memref<4xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y, %z : memref<4xf32>, memref<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a, %a : f32, f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0) -> ()>
module {
  func.func @subf(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.subf %in, %in_0 : f32
      linalg.yield %1 : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
  func.func @negf(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
    %0:2 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xf32>) outs(%arg1, %arg1 : tensor<2xf32>, tensor<2xf32>) {
    ^bb0(%in: f32, %out: f32, %out_0: f32):
      %1 = arith.negf %in : f32
      linalg.yield %1, %in : f32, f32
    } -> (tensor<2xf32>, tensor<2xf32>)
    return %0#0, %0#0, %0#1 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }
  func.func @addf(%arg0: tensor<?xf32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["reduction"]} ins(%arg0 : tensor<?xf32>) outs(%arg1 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = arith.addf %out, %out : f32
      linalg.yield %1 : f32
    } -> tensor<f32>
    return %0 : tensor<f32>
  }
  func.func @mulf(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<f32> {
    %0:2 = linalg.generic {indexing_maps = [#map2, #map3, #map3], iterator_types = ["reduction"]} ins(%arg0 : tensor<4xf32>) outs(%arg1, %arg2 : tensor<f32>, tensor<f32>) {
    ^bb0(%in: f32, %out: f32, %out_0: f32):
      %1 = arith.addf %in, %out : f32
      %2 = arith.mulf %1, %out_0 : f32
      linalg.yield %1, %2 : f32, f32
    } -> (tensor<f32>, tensor<f32>)
    return %0#1 : tensor<f32>
  }
  func.func @negf_2(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = arith.negf %in : f32
      linalg.yield %1 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @generic(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: memref<4xf32>) {
    linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg1, %arg2 : memref<4xf32>, memref<4xf32>) {
    ^bb0(%in: f32, %out: f32, %out_0: f32):
      linalg.yield %in, %in : f32, f32
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.erase_unnecessary_inputs
      } : !transform.any_op
      transform.yield 
    }
  }
}
