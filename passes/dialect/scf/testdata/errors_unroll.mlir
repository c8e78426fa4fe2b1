// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%lower: index, %upper: index, %step: index) {
  // expected-note @+1 {{the payload op is here}}
  scf.for unsigned %i = %lower to %upper step %step {
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it counts as unsigned}}
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%lower: index, %upper: index, %step: index) {
  // expected-note @+1 {{the payload op is here}}
  scf.for %i = %lower to %upper step %step {
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its body would be too large}}
    transform.loop.unroll %loop {factor = 1000000} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%lower: i8, %upper: i8, %step: i8) {
  // expected-note @+1 {{the payload op is here}}
  scf.for %i = %lower to %upper step %step : i8 {
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its counter is narrow, so its range or a longer step may wrap}}
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}
