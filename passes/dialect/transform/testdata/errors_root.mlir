// RUN: opt --transform-interpreter=debug-payload-root-tag=start --split-input-file --verify-diagnostics
// expected-error @+1 {{no op has the attribute transform.target_tag = "start"}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}
