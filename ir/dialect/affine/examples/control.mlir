// op: affine.for
//
// A bound is a constant, a symbol, or an affine map of symbols and outer counters. A map with several results needs
// `max` before it as a lower bound, and `min` as an upper one. The upper bound is not reached, and the step is a
// positive constant, 1 if left out. `iter_args` carries values as in `scf.for`.
//
// A symbol is an index that no loop changes, such as an argument of the function. An outer counter is no symbol, so it
// needs a map, as here. These limits let passes work out exactly which trips touch the same element.

func.func @clear_lower_triangle(%matrix: memref<8x8xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %zero, %matrix[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// -----
// op: affine.yield
//
// Its operands have the result types of the op around it. In `affine.for` they go to the next trip, and in
// `affine.parallel` to the reductions. With no values it may be left out.

func.func @sum(%values: memref<8xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %i = 0 to 8 iter_args(%sum = %zero) -> (f32) {
    %value = affine.load %values[%i] : memref<8xf32>
    %next = arith.addf %sum, %value : f32
    affine.yield %next : f32
  }
  return %total : f32
}

// -----
// op: affine.if
//
// The condition is a set of affine constraints, all of which must hold. Its dimensions follow in parentheses and its
// symbols in square brackets. It can test counters and sizes, but not data: use `scf.if` for that. With results, it
// needs an `else`.

#inside = affine_set<(i) : (i >= 0, 7 - i >= 0)>

func.func @load_or_zero(%values: memref<8xf32>, %i: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %result = affine.if #inside(%i) -> f32 {
    %value = affine.load %values[%i] : memref<8xf32>
    affine.yield %value : f32
  } else {
    affine.yield %zero : f32
  }
  return %result : f32
}

// -----
// op: affine.parallel
//
// It promises that no trip depends on another, which `--affine-parallelize` proves before it makes one. The bounds are
// affine expressions, and may be a `max(...)` below or a `min(...)` above. Each result names how the yielded values
// combine, such as "addi" or "mulf", and starts from the neutral value of that. It is lowered to `scf.parallel`.

func.func @sum(%matrix: memref<4x8xi32>) -> i32 {
  %total = affine.parallel (%i, %j) = (0, 0) to (4, 8) reduce ("addi") -> (i32) {
    %value = affine.load %matrix[%i, %j] : memref<4x8xi32>
    affine.yield %value : i32
  }
  return %total : i32
}
