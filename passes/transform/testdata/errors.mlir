// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%a: memref<8x8xf32>) {
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%a : memref<8x8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %same = transform.cast %0 : !transform.any_op to !transform.op<"linalg.matmul">
    // expected-note @+1 {{consumed them here}}
    %1 = transform.structured.generalize %0 : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{an earlier step has consumed}}
    transform.structured.vectorize %same : !transform.op<"linalg.matmul">
    transform.yield
  }
}

// -----

func.func @f(%a: memref<8x8xf32>) {
  // expected-note @+1 {{the payload op is here}}
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%a : memref<8x8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{loop d2 is a reduction, so its tiles would race}}
    %1:2 = transform.structured.tile_using_forall %0 tile_sizes [0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{includes itself}}
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.include @__transform_main failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
