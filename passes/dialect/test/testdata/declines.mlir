// RUN: opt --test-greedy-patterns --allow-unregistered-dialect

// The anchor has nothing to fold.
func.func @op_in_place_fold_anchor() {
  "test.op_in_place_fold_anchor"() : () -> ()
  return
}

// OUTPUT:
module {
  func.func @op_in_place_fold_anchor() {
    "test.op_in_place_fold_anchor"() : () -> ()
    return
  }
}
