// RUN: opt --lower-affine --split-input-file --verify-diagnostics -o /dev/null

// A bad divisor may hide on the left of a sum.
func.func @f(%x: index, %y: index) {
  // expected-error @below {{can't be lowered: it divides by a number that is not positive, assigns in}}
  %0 = affine.apply affine_map<()[a, b] -> (a floordiv 0 + b)>()[%x, %y]
  return
}
// -----
// Or on its right.
func.func @f(%x: index, %y: index) {
  // expected-error @below {{can't be lowered: it divides by a number that is not positive, assigns in}}
  %0 = affine.apply affine_map<()[a, b] -> (a + b floordiv 0)>()[%x, %y]
  return
}
