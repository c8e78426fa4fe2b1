// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{'arith.negf' is not an op that can be tiled}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it has 1 loop, but gets 2 sizes}}
    %0:3 = transform.structured.tile_using_for %op tile_sizes [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op,
      !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-note @+1 {{the payload op is here}}
  linalg.matmul ins(%m, %m : memref<8x8xf32>, memref<8x8xf32>) outs(%m : memref<8x8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{is not an order of its 3 loops}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] interchange = [1, 1]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %size = transform.param.constant -4 : i64 -> !transform.param<i64>
    // expected-error @+1 {{a size can't be -4}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [%size] : (!transform.any_op, !transform.param<i64>)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (7-i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{which is not a sum of positive multiples of loops}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.softmax dimension(0) ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{each element of a softmax depends on its whole row}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<4xindex>) -> tensor<6xindex> {
  // expected-note @+1 {{the payload op is here}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<4xindex> to tensor<6xindex>
  return %0 : tensor<6xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the value of its border depends on the position}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%filter: tensor<2x3x3x5xf32>, %out: tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<2x3x3x5xf32>) outs(%out : tensor<4x4x5x2xf32>)
    -> tensor<4x4x5x2xf32>
  return %0 : tensor<4x4x5x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the height and width of one transform can't be cut}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{each loop to split must be a reduction that has a tile size}}
    %0:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<7xf32>, %start: tensor<f32>) -> tensor<f32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<7xf32>) outs(%start : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.subf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{output #0 is not updated by one op that has a neutral value}}
    %0:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xindex>, %other: memref<8xindex>) {
  // expected-note @+1 {{the payload op is here}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<8xindex>) {
  ^bb0(%out: index):
    %0 = linalg.index 0 : index
    %1 = affine.load %other[symbol(%0)] : memref<8xindex>
    linalg.yield %1 : index
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{takes a linalg.index as a symbol}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
