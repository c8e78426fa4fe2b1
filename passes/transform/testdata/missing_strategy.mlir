// RUN: opt --transform-interpreter

module attributes {transform.with_named_sequence} {
  func.func @f() {
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "none"
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
<stdin>:11:7: error: 'transform.apply_patterns.vector.lower_transpose' op asks for 'avx2_lowering_strategy', a strategy that irscope does not have
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
      ^
exit status 1
