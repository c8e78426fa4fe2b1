// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A sequence takes a handle to ops first.
// expected-error @below {{needs a region that takes a handle to ops, and an argument for each other}}
transform.sequence failures(propagate) {
^bb0(%v: !transform.any_value):
  transform.yield
}
// -----
// The arguments of a sequence have the types of its operands.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{needs a region that takes a handle to ops, and an argument for each other}}
  transform.sequence %root : !transform.any_op failures(propagate) {
  ^bb1(%f: !transform.op<"func.func">):
    transform.yield
  }
}
// -----
// An included sequence gets the arguments that it takes.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @none() {
    transform.yield
  }
  transform.named_sequence @main(%root: !transform.any_op) {
    // expected-error @below {{needs @none to be a transform.named_sequence of type (!transform.any_op)}}
    transform.include @none failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
// -----
// Fusion gives a handle to each loop.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{makes 2 loops, one for each size but 0, so it needs 3 results}}
  %0, %1 = transform.structured.fuse %root tile_sizes [2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}
// -----
// With a forall there is only one loop.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %0, %1 = transform.structured.fuse %root tile_sizes [2, 2] {use_forall}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}
