// RUN: opt --split-input-file --verify-diagnostics

func.func @yields_other_type(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> (f32) {
    // expected-error @+1 {{yields [index], but its 'affine.parallel' returns [f32]}}
    affine.yield %i : index
  }
  return
}

// -----
func.func @not_a_set() {
  // expected-error @+1 {{expected an integer set}}
  affine.if affine_map<() -> (0)>() {
  }
  return
}

// -----
func.func @steps_back() {
  // expected-error @+1 {{the step of an affine loop must be positive}}
  affine.for %i = 8 to 0 step -1 {
  }
  return
}

// -----
func.func @bound_lacks_min(%n: index) {
  // expected-error @+1 {{has several expressions, so 'min' must precede it}}
  affine.for %i = 0 to affine_map<()[n] -> (n, 8)>()[%n] {
  }
  return
}

// -----
func.func @empty_bound() {
  // expected-error @+1 {{needs at least one expression as its lower bound}}
  affine.for %i = affine_map<() -> ()>() to 8 {
  }
  return
}

// -----
func.func @counts_in_i32() {
  // expected-error @+1 {{needs an induction variable of type index}}
  "affine.for"() <{
    lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (8)>, step = 1 : index,
    operandSegmentSizes = array<i32: 0, 0, 0>
  }> ({
  ^bb0(%i: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----
func.func @stands_still() {
  // expected-error @+1 {{needs a positive step, but has 0}}
  "affine.for"() <{
    lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (8)>, step = 0 : index,
    operandSegmentSizes = array<i32: 0, 0, 0>
  }> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----
func.func @parallel_stands_still() {
  // expected-error @+1 {{with positive steps}}
  affine.parallel (%i) = (0) to (4) step (0) {
  }
  return
}

// -----
func.func @parallel_step_unknown(%n: index) {
  // expected-error @+1 {{needs steps that are constants}}
  affine.parallel (%i) = (0) to (4) step (%n) {
  }
  return
}

// -----
func.func @unknown_reduction() {
  // expected-error @+1 {{a reduction must be}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("sum") -> (f32) {
  }
  return
}

// -----
func.func @result_without_reduction(%x: f32) {
  // expected-error @+1 {{has 1 result, but 0 reductions}}
  %0 = affine.parallel (%i) = (0) to (4) -> (f32) {
    affine.yield %x : f32
  }
  return
}

// -----
func.func @reduction_of_other_type(%x: f32) {
  // expected-error @+1 {{can't reduce values of type f32 with "addi"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> (f32) {
    affine.yield %x : f32
  }
  return
}

// -----
func.func @parallel_empty_bound() {
  // expected-error @+1 {{needs at least one expression in each bound}}
  affine.parallel (%i) = (0) to (min()) {
  }
  return
}

// -----
func.func @parallel_spare_operand(%n: index) {
  // expected-error @+1 {{has 1 operand, but its bounds take 0}}
  "affine.parallel"(%n) <{
    lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
    upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]
  }> ({
  ^bb0(%i: index):
    affine.yield
  }) : (index) -> ()
  return
}

// -----
func.func @parallel_group_too_large() {
  // expected-error @+1 {{has groups for 2 bounds}}
  "affine.parallel"() <{
    lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
    upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]
  }> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
