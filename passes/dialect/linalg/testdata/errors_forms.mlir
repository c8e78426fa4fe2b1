// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it is not a structured op of linalg}}
    %0 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{no named op does the same}}
    %0 = transform.structured.specialize %op : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{it must be a linalg.generic, and get a permutation of its 3 loops}}
    %0 = transform.structured.interchange %op iterator_interchange = [2, 1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%image: tensor<8x8xf32>, %filter: tensor<3x3xf32>, %sums: tensor<6x6xf32>) -> tensor<6x6xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.conv_2d ins(%image, %filter : tensor<8x8xf32>, tensor<3x3xf32>) outs(%sums : tensor<6x6xf32>) -> tensor<6x6xf32>
  return %0 : tensor<6x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_2d"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it is not a convolution or pooling with a dimension in which output and window have the size 1}}
    %0 = transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%image: tensor<1x1x8x2xf32>, %filter: tensor<4x1x3x2xf32>, %sums: tensor<1x1x6x4xf32>) -> tensor<1x1x6x4xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x1x8x2xf32>, tensor<4x1x3x2xf32>) outs(%sums : tensor<1x1x6x4xf32>)
    -> tensor<1x1x6x4xf32>
  return %0 : tensor<1x1x6x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{there is no named op of one dimension fewer}}
    %0 = transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xi32>) -> tensor<8xi32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.softmax dimension(0) ins(%t : tensor<8xi32>) outs(%t : tensor<8xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its elements are not floats}}
    %0 = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{it works on tensors, which must be bufferized first}}
    %0 = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
