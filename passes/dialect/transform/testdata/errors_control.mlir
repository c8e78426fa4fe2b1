// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
// expected-error @+1 {{there is no transform.named_sequence @__transform_main to run}}
module {
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{must take one handle, which points at the module}}
  transform.named_sequence @__transform_main() {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @declared(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{which is only declared}}
    transform.include @declared failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{is not a step that a schedule can run}}
    %0 = arith.constant 0 : index
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{needs handles that stand for equally many items}}
    transform.foreach %root, %none : !transform.any_op, !transform.any_op {
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{has 2 results, but its handle points at 1 op}}
    %0:2 = transform.split_handle %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      // expected-error @+1 {{does not stand for a group of patterns}}
      transform.print
    } : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{the payload op is here}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{it holds the schedule that is running}}
    transform.apply_dce to %root : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{the payload op is here}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{it holds the schedule that is running}}
    transform.apply_patterns to %root {
    } : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{the payload op is here}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{it holds the schedule that is running}}
    %0 = transform.apply_registered_pass "cse" to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{the payload op is here}}
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{no-such-pass}}
    %0 = transform.apply_registered_pass "no-such-pass" to %function : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{the payload op is here}}
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{only a whole module can have the boundaries of its functions bufferized}}
    %0 = transform.bufferization.one_shot_bufferize %function {bufferize_function_boundaries = true}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @consume(%op: !transform.any_op {transform.consumed}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{consumed them here}}
    transform.include @consume failures(propagate) (%op) : (!transform.any_op) -> ()
    // expected-error @+1 {{an earlier step has consumed}}
    transform.annotate %op "late" : !transform.any_op
    transform.yield
  }
}
