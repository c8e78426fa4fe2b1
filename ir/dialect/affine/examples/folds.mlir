// fold: affine.apply
//
// A map that only picks an operand gives that operand, and a map of constants is computed. Dividing by zero gives
// poison. A symbol that turns out to be a loop's counter becomes a dimension.

func.func @applications(%i: index, %j: index) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %minus7 = arith.constant -7 : index
  %is_j = affine.apply affine_map<(i, j) -> (j)>(%i, %j)
  %one = affine.apply affine_map<(i) -> (i mod 4)>(%minus7)
  %poison = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%minus7)[%c0]
  %stays = affine.apply affine_map<(i, j) -> (i + j)>(%i, %minus7)
  return %is_j, %one, %poison, %stays : index, index, index, index
}

func.func @symbol_varies(%values: memref<16xindex>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %same = arith.addi %i, %c0 : index
    %twice = affine.apply affine_map<()[s] -> (s * 2)>()[%same]
    memref.store %i, %values[%twice] : memref<16xindex>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0 + d1)>
#map1 = affine_map<(d0) -> (d0 * 2)>
func.func @applications(%arg0: index, %arg1: index) -> (index, index, index, index) {
  %c-7 = arith.constant -7 : index
  %c1 = arith.constant 1 : index
  %0 = ub.poison : index
  %1 = affine.apply #map(%arg0, %c-7)
  return %arg1, %c1, %0, %1 : index, index, index, index
}
func.func @symbol_varies(%arg0: memref<16xindex>) {
  affine.for %arg1 = 0 to 8 {
    %0 = affine.apply #map1(%arg1)
    memref.store %arg1, %arg0[%0] : memref<16xindex>
  }
  return
}

// -----
// fold: affine.min affine.max
//
// The expressions whose operands are constants are computed. If all are, the op is a constant.

func.func @extremes(%n: index) -> (index, index, index) {
  %c5 = arith.constant 5 : index
  %three = affine.min affine_map<(i) -> (8 - i, 4)>(%c5)
  %partly = affine.max affine_map<(i)[n] -> (i * 2, n)>(%c5)[%n]
  %is_n = affine.min affine_map<()[n] -> (n)>()[%n]
  return %three, %partly, %is_n : index, index, index
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (10, s0)>
func.func @extremes(%arg0: index) -> (index, index, index) {
  %c5 = arith.constant 5 : index
  %c3 = arith.constant 3 : index
  %0 = affine.max #map(%c5)[%arg0]
  return %c3, %0, %arg0 : index, index, index
}

// -----
// fold: affine.for
//
// Constants move into the bounds, and an expression that never wins is dropped. The results are known if the loop makes
// no trip, or only yields what does not change.

func.func @bounds(%values: memref<16xindex>) {
  %c16 = arith.constant 16 : index
  affine.for %tile = 0 to %c16 step 4 {
    affine.for %i = 0 to min affine_map<(t) -> (t + 4, 100)>(%tile) {
      affine.store %tile, %values[%i] : memref<16xindex>
    }
  }
  return
}

func.func @known_results(%a: index, %b: index, %n: index)
    -> (index, index, index, index) {
  %no_trip = affine.for %i = 4 to 4 iter_args(%x = %a) -> (index) {
    affine.yield %i : index
  }
  %unchanged = affine.for %i = 0 to %n iter_args(%x = %a) -> (index) {
    affine.yield %x : index
  }
  %is_b = affine.for %i = 0 to 4 iter_args(%x = %a) -> (index) {
    affine.yield %b : index
  }
  %may_not_run = affine.for %i = 0 to %n iter_args(%x = %a) -> (index) {
    affine.yield %b : index
  }
  return %no_trip, %unchanged, %is_b, %may_not_run : index, index, index, index
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 4)>
func.func @bounds(%arg0: memref<16xindex>) {
  affine.for %arg1 = 0 to 16 step 4 {
    affine.for %arg2 = 0 to #map(%arg1) {
      affine.store %arg1, %arg0[%arg2] : memref<16xindex>
    }
  }
  return
}
func.func @known_results(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index, index) {
  %0 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg0) -> (index) {
    affine.yield %arg1 : index
  }
  return %arg0, %arg0, %arg1, %0 : index, index, index, index
}

// -----
// fold: affine.if affine.parallel
//
// An `affine.apply` among the operands moves into the condition or the bounds.

func.func @composed(%values: memref<?xindex>, %n: index) {
  %last = affine.apply affine_map<()[n] -> (n - 1)>()[%n]
  affine.if affine_set<()[last] : (last >= 0)>()[%last] {
    affine.parallel (%i) = (0) to (symbol(%last)) {
      affine.store %i, %values[%i] : memref<?xindex>
    }
  }
  return
}

// OUTPUT:
#set = affine_set<()[s0] : (s0 - 1 >= 0)>
func.func @composed(%arg0: memref<?xindex>, %arg1: index) {
  affine.if #set()[%arg1] {
    affine.parallel (%arg2) = (0) to (symbol(%arg1) - 1) {
      affine.store %arg2, %arg0[%arg2] : memref<?xindex>
    }
  }
  return
}

// -----
// fold: affine.delinearize_index affine.linearize_index
//
// Constants are computed, and a bound that is a constant is written out. A single index is itself, and none make 0.

func.func @constants() -> (index, index, index, index) {
  %c2 = arith.constant 2 : index
  %minus3 = arith.constant -3 : index
  %digits:2 = affine.delinearize_index %minus3 into (8) : index, index
  %eighteen = affine.linearize_index [%c2, %c2] by (4, 8) : index
  %zero = affine.linearize_index [] by () : index
  return %digits#0, %digits#1, %eighteen, %zero : index, index, index, index
}

func.func @bounds(%i: index, %j: index, %n: index) -> (index, index) {
  %c8 = arith.constant 8 : index
  %written_out = affine.linearize_index [%i, %j] by (%n, %c8) : index
  %is_i = affine.delinearize_index %i into (%n) : index
  return %written_out, %is_i : index, index
}

// OUTPUT:
func.func @constants() -> (index, index, index, index) {
  %c-1 = arith.constant -1 : index
  %c5 = arith.constant 5 : index
  %c18 = arith.constant 18 : index
  %c0 = arith.constant 0 : index
  return %c-1, %c5, %c18, %c0 : index, index, index, index
}
func.func @bounds(%arg0: index, %arg1: index, %arg2: index) -> (index, index) {
  %0 = affine.linearize_index [%arg0, %arg1] by (%arg2, 8) : index
  return %0, %arg0 : index, index
}
