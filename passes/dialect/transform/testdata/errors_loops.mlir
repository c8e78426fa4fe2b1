// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it is not an scf.for or affine.for}}
    transform.loop.unroll %op {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it is not an scf.for or affine.for}}
    %0 = transform.loop.coalesce %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it is not a 'scf.for'}}
    %0:2 = transform.loop.peel %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{the payload op is here}}
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %inner, %outer = transform.split_handle %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @+1 {{only for affine loops can it be shown}}
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = scf.forall (%thread) in (2) shared_outs(%shared = %t) -> (tensor<8xf32>) {
  }
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it shares tensors, which must be bufferized first}}
    %0 = transform.loop.forall_to_for %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = scf.forall (%thread) in (2) shared_outs(%shared = %t) -> (tensor<8xf32>) {
  }
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it shares tensors, which must be bufferized first}}
    %0 = transform.loop.forall_to_parallel %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f() {
  scf.forall (%row, %column) in (2, 2) {
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{has 1 result, but gives 2}}
    %0 = transform.loop.forall_to_for %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
