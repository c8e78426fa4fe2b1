// RUN: opt --test-walk-pattern-rewrite-driver=dump-notifications --test-greedy-patterns
// The walk visits the counter once and folds nothing; the greedy driver then folds.
func.func @f() -> i32 {
  "test.any_attr_of_i32_str"() {attr = 0 : i32} : () -> ()
  %0 = arith.constant 5 : i32
  %1 = "test.op_in_place_fold_anchor"(%0) : (i32) -> i32
  return %1 : i32
}
// OUTPUT:
notifyOperationModified: test.any_attr_of_i32_str
module {
  func.func @f() -> i32 {
    %c5_i32 = arith.constant 5 : i32
    "test.any_attr_of_i32_str"() <{attr = 1 : i32}> : () -> ()
    %0 = "test.op_in_place_fold"(%c5_i32) <{attr = 5 : i32}> : (i32) -> i32
    return %0 : i32
  }
}
