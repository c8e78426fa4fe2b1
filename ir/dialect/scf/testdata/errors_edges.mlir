// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// The body of a loop takes its counter.
func.func @f(%n: index) {
  // expected-error @below {{needs an induction variable of type index, like its bounds, as its first}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
// Each counter has a lower bound.
func.func @f(%n: index) {
  // expected-error @below {{needs a lower bound, an upper bound and a step for each of its 1 induction}}
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}
// -----
// Each counter has a step.
func.func @f(%n: index) {
  // expected-error @below {{needs a lower bound, an upper bound and a step for each of its 1 induction}}
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 2, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}
// -----
// A dynamic bound has an operand.
func.func @f() {
  // expected-error @below {{needs a constant or value in 'upper' for each of its 1 dimensions}}
  "scf.forall"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: -9223372036854775808>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
  ^bb0(%i: index):
    scf.forall.in_parallel {
    }
  }) : () -> ()
  return
}
// -----
// The results of a parallel loop have the types of its initial values.
func.func @f(%n: index, %x: f32) {
  // expected-error @below {{has results [index], inits [f32] and 1 reduction, but needs one of each}}
  %0 = "scf.parallel"(%n, %n, %n, %x) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%i: index):
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }) : (index, index, index, f32) -> index
  return
}
// -----
// Nothing else would ever run in the terminator of a forall.
func.func @f(%x: f32) {
  scf.forall (%i) in (1) {
    // expected-error @below {{can hold only ops that put a part into a shared tensor, but holds}}
    scf.forall.in_parallel {
      vector.print %x : f32
    }
  }
  return
}
