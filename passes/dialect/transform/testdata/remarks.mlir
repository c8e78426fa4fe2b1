// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%x: f32) -> f32 {
  // expected-remark @+1 {{found a negation}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %op, "found a negation" : !transform.any_op
    transform.yield
  }
}
