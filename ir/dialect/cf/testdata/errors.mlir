// RUN: opt --split-input-file --verify-diagnostics

func.func @one_weight(%c: i1) {
  // expected-error @+1 {{needs a weight for each of its two successors}}
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----
func.func @zero_weights(%c: i1) {
  // expected-error @+1 {{and not both zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----
func.func @segments_without_operands(%flag: i32) {
  // expected-error @+1 {{does not divide its operands among its 1 case}}
  "cf.switch"(%flag)[^end, ^end] <{
    case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>
  }> : (i32) -> ()
^end:
  return
}

// -----
func.func @case_without_value(%flag: i32) {
  // expected-error @+1 {{needs a value of type i32 for each of its 1 case}}
  "cf.switch"(%flag)[^end, ^end] <{
    case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>
  }> : (i32) -> ()
^end:
  return
}
