// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics

// A loop with no partial trip stays as it is, and the handle of the remainder is empty.
func.func @f(%m: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  // expected-remark @+1 {{whole}}
  scf.for %i = %c0 to %c8 step %c4 {
    memref.store %x, %m[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %whole, %rest = transform.loop.peel %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %whole, "whole" : !transform.any_op
    transform.debug.emit_remark_at %rest, "rest" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  // expected-note @+1 {{the payload op is here}}
  scf.for %i = %c0 to %c8 step %c4 {
    memref.store %x, %m[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its step divides its range, so no trip is partial}}
    %0:2 = transform.loop.peel %op {fail_if_already_divisible = true} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  // expected-note @+1 {{the payload op is here}}
  scf.for %i = %c0 to %c8 step %c4 {
    memref.store %x, %m[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{peel_front takes the first}}
    %0:2 = transform.loop.peel %op {peel_front = true, fail_if_already_divisible = true}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
