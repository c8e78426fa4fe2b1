// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%m: memref<8xi32>, %out: memref<i32>, %n: index) {
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %part = memref.subview %m[0] [%size] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
  // expected-note @+1 {{the payload op is here}}
  linalg.reduce { arith.addi } ins(%part : memref<?xi32, strided<[1]>>) outs(%out : memref<i32>) dimensions = [0]
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the alignment must be a power of two}}
    %0 = transform.structured.promote %op {alignment = 24} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xi32>, %out: memref<i32>, %n: index) {
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %part = memref.subview %m[0] [%size] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
  // expected-note @+1 {{the payload op is here}}
  linalg.reduce { arith.maxsi } ins(%part : memref<?xi32, strided<[1]>>) outs(%out : memref<i32>) dimensions = [0]
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{zeros would change a reduction that is not a sum of products}}
    %0 = transform.structured.promote %op {use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xi32>, %out: memref<i32>, %n: index) {
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %part = memref.subview %m[0] [%size] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
  // expected-note @+1 {{the payload op is here}}
  linalg.reduce { arith.divsi } ins(%part : memref<?xi32, strided<[1]>>) outs(%out : memref<i32>) dimensions = [0]
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{'arith.divsi' might trap or have an effect on the padding}}
    %0 = transform.structured.promote %op {use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %out: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %part = tensor.extract_slice %t[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.map { arith.negf } ins(%part : tensor<?xf32>) outs(%out : tensor<?xf32>)
  return %0 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.map"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its padded operands would not fit each other}}
    %0:3 = transform.structured.pad %op {padding_values = [0.0 : f32, 0.0 : f32], padding_dimensions = [0]}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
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
    // expected-error @+1 {{as apply_cleanup asks}}
    %0:2 = transform.structured.fuse %op tile_sizes [4] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
