// RUN: opt --test-strict-pattern-driver=strictness=ExistingOps
// The op that the pattern makes is not revisited, so it is not erased.
func.func @f() {
  "test.replace_with_new_op"() {create_erase_op} : () -> ()
  return
}
// OUTPUT:
notifyOperationInserted: test.erase_op, was unlinked
notifyOperationReplaced: test.replace_with_new_op
notifyOperationErased: test.replace_with_new_op
module {
  func.func @f() attributes {pattern_driver_all_erased = true, pattern_driver_changed = true} {
    "test.erase_op"() : () -> ()
    return
  }
}
