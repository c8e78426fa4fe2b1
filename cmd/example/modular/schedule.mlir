func.func @table(%base: !mod.int<7>, %dest: tensor<4xi64>) -> tensor<4xi64> {
  %table = mod.powers %base into %dest : !mod.int<7>, tensor<4xi64> -> tensor<4xi64>
  return %table : tensor<4xi64>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %powers = transform.structured.match ops{["mod.powers"]} in %root : (!transform.any_op) -> !transform.any_op
    %elements = transform.mod.unroll %powers : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
