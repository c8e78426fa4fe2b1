// pass: --test-greedy-patterns

func.func @absorb(%x: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %y = "test.op_commutative2"(%c7, %x)
    : (i32, i32) -> i32
  %z = "test.op_commutative2"(%y, %x)
    : (i32, i32) -> i32
  return %z : i32
}

// OUTPUT:
func.func @absorb(%arg0: i32) -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %0 = "test.op_commutative2"(%arg0, %c7_i32) : (i32, i32) -> i32
  return %c7_i32 : i32
}

// -----
// pass: --test-strict-pattern-driver
// pass: --test-walk-pattern-rewrite-driver=dump-notifications

func.func @replace() {
  "test.replace_with_new_op"() {create_erase_op}
    : () -> ()
  return
}

// OUTPUT:
notifyOperationInserted: test.erase_op, was unlinked
notifyOperationReplaced: test.replace_with_new_op
notifyOperationErased: test.replace_with_new_op
notifyOperationErased: test.erase_op
func.func @replace() attributes {pattern_driver_all_erased = true, pattern_driver_changed = true} {
  return
}

// OUTPUT:
notifyOperationInserted: test.erase_op, was unlinked
notifyOperationReplaced: test.replace_with_new_op
notifyOperationErased: test.replace_with_new_op
func.func @replace() {
  "test.erase_op"() : () -> ()
  return
}
