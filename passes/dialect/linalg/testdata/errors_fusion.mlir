// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{needs one op to fuse into, but has 0}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  scf.for %i = %c0 to %c2 step %c1 {
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it has effects}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  scf.for %i = %c0 to %c2 step %c1 {
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the loop does not use it}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %part = tensor.extract_slice %0[%i] [4] [2] : tensor<8xf32> to tensor<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the slice that is used is not contiguous}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8x8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      outs(%t : tensor<8x8xf32>) {
  ^bb0(%out: f32):
    linalg.yield %x : f32
  } -> tensor<8x8xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %part = tensor.extract_slice %0[%i, 0] [1, 8] [1, 1] : tensor<8x8xf32> to tensor<1x8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its result is not indexed by plain loops}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.softmax dimension(0) ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %part = tensor.extract_slice %0[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{each element of a softmax depends on its whole row}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %part = tensor.extract_slice %0[%i, 0] [1, 2] [1, 1] : tensor<2x4xf32> to tensor<1x2xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the slice cuts through the packed tiles}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = scf.for %i = %c0 to %n step %c1 iter_args(%whole = %0) -> (tensor<8xf32>) {
    scf.yield %whole : tensor<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the loop starts from it, but takes no slice of it}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = scf.for %i = %c0 to %n step %c1 iter_args(%whole = %0) -> (tensor<8xf32>) {
    %head = tensor.extract_slice %whole[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %moved = tensor.insert_slice %head into %whole[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %moved : tensor<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{several times, or not at all}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%filter: tensor<2x3x3x5xf32>, %empty: tensor<4x4x5x2xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<2x3x3x5xf32>)
    outs(%empty : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %part = tensor.extract_slice %0[0, 0, 0, %i] [4, 4, 5, 1] [1, 1, 1, 1] : tensor<4x4x5x2xf32> to tensor<4x4x5x1xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{a Winograd transform can't be computed from a slice of its result}}
    %0:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
