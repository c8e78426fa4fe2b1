// RUN: opt --split-input-file --verify-diagnostics

func.func @too_few_dimensions(%i: index) {
  // expected-error @+1 {{needs (2 dimensions) and [0 symbols], but is given 1 and 0}}
  %0 = affine.apply affine_map<(i, j) -> (i + j)>(%i)
  return
}

// -----
func.func @not_a_map(%i: index) {
  // expected-error @+1 {{expected an affine map}}
  %0 = affine.apply "twice"(%i)
  return
}

// -----
func.func @too_few_operands() {
  // expected-error @+1 {{gives 0 operands to}}
  %0 = "affine.apply"() <{map = affine_map<(i) -> (i)>}> : () -> index
  return
}

// -----
func.func @two_results(%i: index) {
  // expected-error @+1 {{needs a map with one result}}
  %0 = affine.apply affine_map<(i) -> (i, i)>(%i)
  return
}

// -----
func.func @least_of_none() {
  // expected-error @+1 {{needs a map with at least one result}}
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----
func.func @counter_as_symbol() {
  affine.for %i = 0 to 8 {
    // expected-error @+1 {{a value that an affine loop changes as symbol #0; make it a dimension}}
    %0 = affine.apply affine_map<()[n] -> (n)>()[%i]
  }
  return
}

// -----
func.func @too_few_bounds(%i: index) {
  // expected-error @+1 {{has 3 indices and a basis of 1}}
  %0 = affine.linearize_index [%i, %i, %i] by (4) : index
  return
}

// -----
func.func @bound_without_operand(%i: index) {
  // expected-error @+1 {{needs an operand for each dynamic entry of its basis}}
  %0 = "affine.delinearize_index"(%i) <{static_basis = array<i64: -9223372036854775808>}> : (index) -> index
  return
}

// -----
func.func @bound_of_zero(%i: index) {
  // expected-error @+1 {{needs a basis of positive numbers}}
  %0:2 = affine.delinearize_index %i into (4, 0) : index, index
  return
}
