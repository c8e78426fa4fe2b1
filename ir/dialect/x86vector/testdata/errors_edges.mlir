// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// The lanes that stay may come from a constant.
func.func @f(%k: vector<16xi1>, %a: vector<16xf32>) {
  %0 = x86vector.avx512.mask.compress %k, %a {constant_src = dense<1.0> : vector<16xf32>} : vector<16xf32>
  return
}
// -----
// That constant is a table.
func.func @f(%k: vector<16xi1>, %a: vector<16xf32>) {
  // expected-error @below {{needs a constant_src of type vector<16xf32>}}
  %0 = x86vector.avx512.mask.compress %k, %a {constant_src = sparse<[[0]], [1.0]> : vector<16xf32>} : vector<16xf32>
  return
}
