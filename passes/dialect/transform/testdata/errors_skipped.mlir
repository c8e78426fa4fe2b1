// RUN: opt --transform-interpreter=disable-patterns=structured.generalize --split-input-file --verify-diagnostics
func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the rewrite is switched off}}
    %0 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
