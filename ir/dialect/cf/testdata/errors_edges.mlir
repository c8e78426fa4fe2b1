// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// One weight may be zero.
func.func @f(%p: i1) {
  cf.cond_br %p weights([0, 1]), ^a, ^b
^a:
  cf.cond_br %p weights([1, 0]), ^b, ^b
^b:
  return
}
// -----
// A switch may have no case.
func.func @f(%x: i32) {
  cf.switch %x : i32, [default: ^a]
^a:
  return
}
// -----
// Each case has one value.
func.func @f(%x: i32) {
  // expected-error @below {{needs a value of type i32 for each of its 1 case}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]>
      : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
// -----
// The values have the type of the flag.
func.func @f(%x: i32) {
  // expected-error @below {{needs a value of type i32 for each of its 1 case}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1>
      : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
// -----
// Each case has one group of operands.
func.func @f(%x: i32) {
  // expected-error @below {{attribute 'case_operand_segments' does not divide its operands among its 1}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0, 0>, case_values = dense<1>
      : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
