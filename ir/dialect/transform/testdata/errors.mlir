// RUN: opt --split-input-file --verify-diagnostics
// expected-error @+1 {{must stand in a module that has the attribute transform.with_named_sequence}}
transform.named_sequence @declared(!transform.any_op {transform.readonly})

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{may take and give only handles and parameters}}
  transform.named_sequence @declared(i32)
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @silent(%op: !transform.any_op) -> !transform.any_op {
    // expected-error @+1 {{must be a transform.yield of [!transform.any_op]}}
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{needs a region that takes a handle to ops}}
    transform.sequence %root : !transform.any_op failures(propagate) {
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{needs @missing to be a transform.named_sequence}}
    transform.include @missing failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{needs at least one handle, and a region with an argument for each}}
    transform.foreach %root : !transform.any_op {
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{can't have a negative number among its sizes}}
    %0:2 = transform.structured.tile_using_for %root tile_sizes [-4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{needs 1 value for its dynamic packed_sizes, but has 0}}
    %0 = "transform.structured.pack"(%root) <{static_packed_sizes = array<i64: -9223372036854775808>}>
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{needs either 'num_threads' or 'tile_sizes'}}
    %0:2 = transform.structured.tile_using_forall %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{makes 2 loops, one for each size but 0, so it needs 3 results}}
    %0:2 = transform.structured.tile_using_for %root tile_sizes [4, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a positive i64}}
    transform.loop.unroll %root {factor = 0} : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{a permutation}}
    %0 = transform.structured.interchange %root iterator_interchange = [1, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
