// op: test.always_speculatable_op test.never_speculatable_op
// op: test.conditionally_speculatable_op test.recursively_speculatable_op test.region_yield
//
// To speculate an op is to run it where the program might not have, such as before a loop that may make no trip. None
// of these ops touches memory, so that alone decides which of them `--loop-invariant-code-motion` hoists.
// `test.region_yield` ends the region of the one that has a region.

func.func @candidates(%n: index, %x: i32) {
  affine.for %i = 0 to %n {
    %always = "test.always_speculatable_op"() : () -> i32
    %never = "test.never_speculatable_op"() : () -> i32
    %if_constant = "test.conditionally_speculatable_op"(%x) : (i32) -> i32
    %like_its_body = "test.recursively_speculatable_op"() ({
      %inner = "test.always_speculatable_op"() : () -> i32
      test.region_yield %inner : i32
    }) : () -> i32
  }
  return
}

// -----
// op: test.graph_loop test.single_no_terminator_op
//
// The ops of a graph region have no order, like the gates of a circuit. A value may be used above its definition, and
// even in a cycle. These two ops show how passes cope with that.

func.func @cycles(%x: i32) {
  test.single_no_terminator_op : {
    %a = arith.addi %b, %x : i32
    %b = arith.muli %a, %x : i32
  }
  test.graph_loop {
    %sum = arith.addi %sum, %x : i32
    test.region_yield %sum : i32
  } : () -> ()
  return
}

// -----
// op: test.with_bounds
//
// The four attributes give the least and the greatest value, read as signed and as unsigned. It feeds a known range to
// `--int-range-optimizations`, which here can decide the comparison.

func.func @digit_is_small() -> i1 {
  %c10 = arith.constant 10 : i8
  %digit = test.with_bounds {smin = 0 : i8, smax = 9 : i8, umin = 0 : i8, umax = 9 : i8}
      : i8
  %small = arith.cmpi slt, %digit, %c10 : i8
  return %small : i1
}

// -----
// op: test.any_attr_of_i32_str
//
// `--test-walk-pattern-rewrite-driver` adds one to `attr` at each visit, up to 3. The number then shows how often the
// driver came by.

func.func @visits() {
  "test.any_attr_of_i32_str"() <{attr = 0 : i32}> : () -> ()
  return
}

// -----
// op: test.op_commutative2 test.op_in_place_fold
//
// Folding changes these ops without replacing them. It moves a constant operand of the first to the right, and copies
// that of the second into `attr`. They show that a driver looks at an op again after such a change.

func.func @changed_in_place(%x: i32) -> (i32, i32) {
  %c7 = arith.constant 7 : i32
  %swapped = "test.op_commutative2"(%c7, %x) : (i32, i32) -> i32
  %copied = "test.op_in_place_fold"(%c7) : (i32) -> i32
  return %swapped, %copied : i32, i32
}

// -----
// fold: test.op_in_place_fold
//
// A constant operand is copied into `attr`, once.

func.func @copy(%x: i32) -> (i32, i32) {
  %c7 = arith.constant 7 : i32
  %copied = "test.op_in_place_fold"(%c7) : (i32) -> i32
  %stays = "test.op_in_place_fold"(%x) : (i32) -> i32
  return %copied, %stays : i32, i32
}

// OUTPUT:
func.func @copy(%arg0: i32) -> (i32, i32) {
  %c7_i32 = arith.constant 7 : i32
  %0 = "test.op_in_place_fold"(%c7_i32) <{attr = 7 : i32}> : (i32) -> i32
  %1 = "test.op_in_place_fold"(%arg0) : (i32) -> i32
  return %0, %1 : i32, i32
}
