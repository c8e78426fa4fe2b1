// pattern: delinearize-linearized-tail
//
// Without `disjoint`, the last index may exceed its bound and carry into the others, so that pair stays. So does one
// whose last bounds differ.

func.func @tail(%i: index, %j: index, %k: index) -> (index, index, index, index) {
  %joined = affine.linearize_index disjoint [%i, %j, %k] by (2, 3, 8) : index
  %front, %is_k = affine.delinearize_index %joined into (6, 8) : index, index
  %may_carry = affine.linearize_index [%i, %k] by (6, 8) : index
  %stays:2 = affine.delinearize_index %may_carry into (6, 8) : index, index
  return %front, %is_k, %stays#0, %stays#1 : index, index, index, index
}

func.func @first_holds_the_rest(%i: index, %j: index, %k: index) -> (index, index) {
  %joined = affine.linearize_index disjoint [%i, %j, %k] by (2, 3, 8) : index
  %front, %is_k = affine.delinearize_index %joined into (8) : index, index
  return %front, %is_k : index, index
}

func.func @same_and_other_bounds(%i: index, %j: index) -> (index, index, index, index) {
  %joined = affine.linearize_index disjoint [%i, %j] by (6, 8) : index
  %is_i, %is_j = affine.delinearize_index %joined into (6, 8) : index, index
  %stays:2 = affine.delinearize_index %joined into (8, 6) : index, index
  return %is_i, %is_j, %stays#0, %stays#1 : index, index, index, index
}

// OUTPUT:
func.func @tail(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 3) : index
  %1 = affine.linearize_index [%arg0, %arg2] by (6, 8) : index
  %2:2 = affine.delinearize_index %1 into (6, 8) : index, index
  return %0, %arg2, %2#0, %2#1 : index, index, index, index
}
func.func @first_holds_the_rest(%arg0: index, %arg1: index, %arg2: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 3) : index
  return %0, %arg2 : index, index
}
func.func @same_and_other_bounds(%arg0: index, %arg1: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%arg0, %arg1] by (6, 8) : index
  %1:2 = affine.delinearize_index %0 into (8, 6) : index, index
  return %arg0, %arg1, %1#0, %1#1 : index, index, index, index
}

// -----
// pattern: delinearize-unit-bounds
//
// The other indices are split as before.

func.func @unit(%position: index) -> (index, index, index) {
  %i, %zero, %k = affine.delinearize_index %position into (4, 1, 8) : index, index, index
  return %i, %zero, %k : index, index, index
}

// OUTPUT:
func.func @unit(%arg0: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %0:2 = affine.delinearize_index %arg0 into (4, 8) : index, index
  return %0#0, %c0, %0#1 : index, index, index
}

// -----
// pattern: delinearize-split-last
//
// 4 times 8 is 32, so those two indices come from `%j` alone. No run of (8, 3, 8) makes 32.

func.func @split(%i: index, %j: index) -> (index, index, index, index, index, index) {
  %joined = affine.linearize_index disjoint [%i, %j] by (6, 32) : index
  %split:3 = affine.delinearize_index %joined into (6, 4, 8) : index, index, index
  %stays:3 = affine.delinearize_index %joined into (8, 3, 8) : index, index, index
  return %split#0, %split#1, %split#2, %stays#0, %stays#1, %stays#2
      : index, index, index, index, index, index
}

// OUTPUT:
func.func @split(%arg0: index, %arg1: index) -> (index, index, index, index, index, index) {
  %0 = affine.linearize_index disjoint [%arg0, %arg1] by (6, 32) : index
  %1:2 = affine.delinearize_index %arg1 into (4, 8) : index, index
  %2:3 = affine.delinearize_index %0 into (8, 3, 8) : index, index, index
  return %arg0, %1#0, %1#1, %2#0, %2#1, %2#2 : index, index, index, index, index, index
}

// -----
// pattern: linearize-delinearized-run
//
// Joining all the indices gives back the position, and joining some needs a coarser split. In another order, they stay.

func.func @all(%position: index) -> (index, index) {
  %i, %j = affine.delinearize_index %position into (4, 4) : index, index
  %same = affine.linearize_index [%i, %j] by (4, 4) : index
  %transposed = affine.linearize_index [%j, %i] by (4, 4) : index
  return %same, %transposed : index, index
}

func.func @some(%position: index, %other: index) -> (index, index) {
  %i, %j, %k = affine.delinearize_index %position into (2, 4, 8) : index, index, index
  %moved = affine.linearize_index [%other, %j, %k] by (5, 4, 8) : index
  return %i, %moved : index, index
}

func.func @unknown_bounds(%position: index, %other: index, %n: index) -> (index, index) {
  %i, %j, %k = affine.delinearize_index %position into (%n, 8) : index, index, index
  %front = affine.linearize_index [%i, %j, %other] by (%n, 5) : index
  return %front, %k : index, index
}

func.func @dynamic_run(%position: index, %other: index, %n: index) -> (index, index) {
  %i, %j, %k = affine.delinearize_index %position into (2, %n, 8) : index, index, index
  %moved = affine.linearize_index [%other, %j, %k] by (5, %n, 8) : index
  return %i, %moved : index, index
}

func.func @other_bound(%position: index, %other: index) -> index {
  %i, %j, %k = affine.delinearize_index %position into (2, 4, 8) : index, index, index
  %stays = affine.linearize_index [%other, %j, %k] by (5, 6, 8) : index
  return %stays : index
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 * 8)>
func.func @all(%arg0: index) -> (index, index) {
  %0:2 = affine.delinearize_index %arg0 into (4, 4) : index, index
  %1 = affine.linearize_index [%0#1, %0#0] by (4, 4) : index
  return %arg0, %1 : index, index
}
func.func @some(%arg0: index, %arg1: index) -> (index, index) {
  %0:2 = affine.delinearize_index %arg0 into (2, 32) : index, index
  %1 = affine.linearize_index [%arg1, %0#1] by (5, 32) : index
  return %0#0, %1 : index, index
}
func.func @unknown_bounds(%arg0: index, %arg1: index, %arg2: index) -> (index, index) {
  %0:2 = affine.delinearize_index %arg0 into (8) : index, index
  %1 = affine.linearize_index [%0#0, %arg1] by (5) : index
  return %1, %0#1 : index, index
}
func.func @dynamic_run(%arg0: index, %arg1: index, %arg2: index) -> (index, index) {
  %0 = affine.apply #map()[%arg2]
  %1:2 = affine.delinearize_index %arg0 into (2, %0) : index, index
  %2 = affine.linearize_index [%arg1, %1#1] by (5, %0) : index
  return %1#0, %2 : index, index
}
func.func @other_bound(%arg0: index, %arg1: index) -> index {
  %0:3 = affine.delinearize_index %arg0 into (2, 4, 8) : index, index, index
  %1 = affine.linearize_index [%arg1, %0#1, %0#2] by (5, 6, 8) : index
  return %1 : index
}

// -----
// pattern: linearize-leading-zero
//
// A zero further on stays, since its bound scales the indices before it.

func.func @zeros(%i: index, %j: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %shorter = affine.linearize_index [%c0, %i, %j] by (2, 4, 8) : index
  %stays = affine.linearize_index [%i, %c0, %j] by (2, 4, 8) : index
  return %shorter, %stays : index, index
}

// OUTPUT:
func.func @zeros(%arg0: index, %arg1: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index [%arg0, %arg1] by (4, 8) : index
  %1 = affine.linearize_index [%arg0, %c0, %arg1] by (2, 4, 8) : index
  return %0, %1 : index, index
}

// -----
// pattern: linearize-unit-bounds
//
// Without `disjoint`, an index may exceed its bound, and then counts.

func.func @units(%i: index, %j: index, %k: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %promised = affine.linearize_index disjoint [%i, %j, %k] by (4, 1, 8) : index
  %known = affine.linearize_index [%i, %c0, %k] by (4, 1, 8) : index
  %stays = affine.linearize_index [%i, %j, %k] by (4, 1, 8) : index
  return %promised, %known, %stays : index, index, index
}

// OUTPUT:
func.func @units(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%arg0, %arg2] by (4, 8) : index
  %1 = affine.linearize_index [%arg0, %arg2] by (4, 8) : index
  %2 = affine.linearize_index [%arg0, %arg1, %arg2] by (4, 1, 8) : index
  return %0, %1, %2 : index, index, index
}
