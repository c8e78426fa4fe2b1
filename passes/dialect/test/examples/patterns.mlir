// pattern: op_in_place_fold_anchor
// pass: --test-greedy-patterns
//
// The new op has its attribute before the driver ever sees it.

func.func @anchor() -> i32 {
  %c7 = arith.constant 7 : i32
  %y = "test.op_in_place_fold_anchor"(%c7) : (i32) -> i32
  return %y : i32
}

// OUTPUT:
func.func @anchor() -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %0 = "test.op_in_place_fold"(%c7_i32) <{attr = 7 : i32}> : (i32) -> i32
  return %0 : i32
}

// -----
// pattern: cast
// pass: --test-greedy-patterns
//
// The pattern makes a constant ahead of an equal one, and the driver must merge the two so that every use still comes
// after it.

func.func @new_constant() -> (i32, i32) {
  %marked = "test.cast"() {test_fold_before_previously_folded_op} : () -> i32
  %true = arith.constant true
  %stays = "test.cast"(%true) : (i1) -> i32
  return %marked, %stays : i32, i32
}

// OUTPUT:
func.func @new_constant() -> (i32, i32) {
  %true = arith.constant true
  %0 = "test.cast"(%true) : (i1) -> i32
  %1 = "test.cast"(%true) : (i1) -> i32
  return %0, %1 : i32, i32
}

// -----
// pattern: op_commutative2
// pass: --test-greedy-patterns
//
// The inner op is folded in place first, which moves its constant to where the pattern looks.

func.func @absorb(%x: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %inner = "test.op_commutative2"(%c7, %x) : (i32, i32) -> i32
  %outer = "test.op_commutative2"(%inner, %x) : (i32, i32) -> i32
  return %outer : i32
}

// OUTPUT:
func.func @absorb(%arg0: i32) -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %0 = "test.op_commutative2"(%arg0, %c7_i32) : (i32, i32) -> i32
  return %c7_i32 : i32
}

// -----
// pattern: insert_same_op
// pass: --test-strict-pattern-driver
//
// Both ops are marked `skip`, or the driver would never finish.

func.func @twin() {
  "test.insert_same_op"() : () -> ()
  return
}

// OUTPUT:
notifyOperationInserted: test.insert_same_op, was unlinked
notifyOperationModified: test.insert_same_op
func.func @twin() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.insert_same_op"() {skip = true} : () -> ()
  "test.insert_same_op"() {skip = true} : () -> ()
  return
}

// -----
// pattern: replace_with_new_op erase_op
// pass: --test-strict-pattern-driver
//
// The driver also visits the ops that a pattern makes. An op whose result is used is not erased.

func.func @replace_and_erase() -> i32 {
  "test.replace_with_new_op"() : () -> ()
  "test.replace_with_new_op"() {create_erase_op} : () -> ()
  "test.erase_op"() : () -> ()
  %stays = "test.erase_op"() : () -> i32
  return %stays : i32
}

// OUTPUT:
notifyOperationErased: test.erase_op
notifyOperationInserted: test.erase_op, was unlinked
notifyOperationReplaced: test.replace_with_new_op
notifyOperationErased: test.replace_with_new_op
notifyOperationErased: test.erase_op
notifyOperationInserted: test.new_op, was unlinked
notifyOperationReplaced: test.replace_with_new_op
notifyOperationErased: test.replace_with_new_op
func.func @replace_and_erase() -> i32 attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.new_op"() : () -> ()
  %0 = "test.erase_op"() : () -> i32
  return %0 : i32
}

// -----
// pattern: change_block_op
// pass: --test-strict-pattern-driver
//
// Every branch to the first successor is changed, and the listener hears of each.

func.func @redirect() {
  "test.change_block_op"()[^old, ^new] : () -> ()
^old:
  return
^new:
  return
}

// OUTPUT:
notifyOperationModified: test.change_block_op
func.func @redirect() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.change_block_op"()[^bb2, ^bb2] : () -> ()
^bb1:  // no predecessors
  return
^bb2:  // 2 preds: ^bb0, ^bb0
  return
}

// -----
// pass: --test-strict-pattern-driver
//
// The driver does not start from `test.implicit_change_op`, and comes to it only because another pattern changes it.

func.func @changed_by_another() {
  "test.change_block_op"()[^old, ^new] : () -> ()
^other:
  "test.implicit_change_op"()[^old] : () -> ()
^old:
  return
^new:
  return
}

// OUTPUT:
notifyOperationModified: test.implicit_change_op
notifyOperationModified: test.change_block_op
notifyOperationModified: test.implicit_change_op
func.func @changed_by_another() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.change_block_op"()[^bb3, ^bb3] : () -> ()
^bb1:  // pred: ^bb1
  "test.implicit_change_op"()[^bb1] : () -> ()
^bb2:  // no predecessors
  return
^bb3:  // 2 preds: ^bb0, ^bb0
  return
}

// -----
// pattern: move_before_parent_op
// pass: --test-strict-pattern-driver
//
// The op moves out until it stands directly in the function.

func.func @move_out() {
  "test.holder"() ({
    "test.move_before_parent_op"() : () -> ()
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// OUTPUT:
notifyOperationInserted: test.move_before_parent_op, previous = test.end
func.func @move_out() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.move_before_parent_op"() : () -> ()
  "test.holder"() ({
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// -----
// pattern: inline_blocks_into_parent
// pass: --test-strict-pattern-driver
//
// The listener hears of each op that moves, and then of the empty block that is erased.

func.func @inline() {
  "test.inline_blocks_into_parent"() ({
    "test.content"() : () -> ()
  }) : () -> ()
  return
}

// OUTPUT:
notifyOperationInserted: test.content, was last in block
notifyBlockErased
func.func @inline() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.content"() : () -> ()
  "test.inline_blocks_into_parent"() ({
  }) : () -> ()
  return
}

// -----
// pattern: split_block_here
// pass: --test-strict-pattern-driver
//
// The ops from the split on move to a new block.

func.func @split() {
  "test.first"() : () -> ()
  "test.split_block_here"() : () -> ()
  return
}

// OUTPUT:
notifyBlockInserted into func.func: was unlinked
notifyOperationInserted: func.return, was last in block
notifyOperationInserted: test.split_block_here, was last in block
notifyOperationInserted: test.new_op, was unlinked
notifyOperationReplaced: test.split_block_here
notifyOperationErased: test.split_block_here
func.func @split() attributes {pattern_driver_all_erased = true, pattern_driver_changed = true} {
  "test.first"() : () -> ()
^bb1:  // no predecessors
  "test.new_op"() : () -> ()
  return
}

// -----
// pattern: clone_me
// pass: --test-strict-pattern-driver
//
// The listener hears of the copy, and of each block and op within it.

func.func @clone() {
  "test.clone_me"() ({
    "test.content"() : () -> ()
  }) : () -> ()
  return
}

// OUTPUT:
notifyOperationInserted: test.clone_me, was unlinked
notifyBlockInserted into test.clone_me: was unlinked
notifyOperationInserted: test.content, was unlinked
func.func @clone() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.clone_me"() ({
    "test.content"() : () -> ()
  }) {was_cloned} : () -> ()
  "test.clone_me"() ({
    "test.content"() : () -> ()
  }) : () -> ()
  return
}

// -----
// pattern: clone_region_before
// pass: --test-strict-pattern-driver
//
// The copied block becomes the first of the function.

func.func @clone_region() {
  "test.clone_region_before"() ({
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// OUTPUT:
notifyBlockInserted into func.func: was unlinked
notifyOperationInserted: test.end, was unlinked
func.func @clone_region() attributes {pattern_driver_all_erased = false, pattern_driver_changed = true} {
  "test.end"() : () -> ()
^bb1:  // no predecessors
  "test.clone_region_before"() ({
    "test.end"() : () -> ()
  }) {was_cloned} : () -> ()
  return
}

// -----
// pattern: any_attr_of_i32_str
// pass: --test-walk-pattern-rewrite-driver
//
// A walk visits each op once, so the number rises by one. One that has reached 3 stays.

func.func @count() {
  "test.any_attr_of_i32_str"() <{attr = 0 : i32}> : () -> ()
  "test.any_attr_of_i32_str"() <{attr = 3 : i32}> : () -> ()
  return
}

// OUTPUT:
func.func @count() {
  "test.any_attr_of_i32_str"() <{attr = 1 : i32}> : () -> ()
  "test.any_attr_of_i32_str"() <{attr = 3 : i32}> : () -> ()
  return
}

// -----
// pattern: move_after_parent_op
// pass: --test-walk-pattern-rewrite-driver
//
// The op leaves its parent, and passes one more op.

func.func @move_ahead() {
  "test.holder"() ({
    "test.move_after_parent_op"() {advance = 1} : () -> ()
    "test.end"() : () -> ()
  }) : () -> ()
  "test.passed"() : () -> ()
  return
}

// OUTPUT:
func.func @move_ahead() {
  "test.holder"() ({
    "test.end"() : () -> ()
  }) : () -> ()
  "test.passed"() : () -> ()
  "test.move_after_parent_op"() {advance = 1 : i64} : () -> ()
  return
}

// -----
// pattern: erase_first_block
// pass: --test-walk-pattern-rewrite-driver
//
// The block goes with all that is in it. An op without one stays as it is.

func.func @erase_block() {
  "test.erase_first_block"() ({
    "test.content"() : () -> ()
  }) : () -> ()
  "test.erase_first_block"() : () -> ()
  return
}

// OUTPUT:
func.func @erase_block() {
  "test.erase_first_block"() ({
  }) : () -> ()
  "test.erase_first_block"() : () -> ()
  return
}
