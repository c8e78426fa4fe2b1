// pass: --test-greedy-patterns

func.func @absorb(%x: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %y = "test.op_commutative2"(%c7, %x)
    : (i32, i32) -> i32
  %z = "test.op_commutative2"(%y, %x)
    : (i32, i32) -> i32
  return %z : i32
}

// -----
// pass: --test-strict-pattern-driver
// pass: --test-walk-pattern-rewrite-driver=dump-notifications

func.func @replace() {
  "test.replace_with_new_op"() {create_erase_op}
    : () -> ()
  return
}
