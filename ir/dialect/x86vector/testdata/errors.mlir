// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%x: f32, %k: i16, %r: i32) {
  // expected-error @+1 {{512-bit vector}}
  %0 = x86vector.avx512.mask.scalef %x, %x, %x, %k, %r : f32
  return
}

// -----

func.func @f(%x: vector<8xi64>, %k: vector<8xi1>) {
  // expected-error @+1 {{but not both}}
  %0 = x86vector.avx512.mask.compress %k, %x, %x {constant_src = dense<1> : vector<8xi64>} : vector<8xi64>, vector<8xi64>
  return
}

// -----

func.func @f(%x: vector<8xi64>, %k: vector<8xi1>) {
  // expected-error @+1 {{needs a constant_src of type vector<8xi64>}}
  %0 = x86vector.avx512.mask.compress %k, %x {constant_src = dense<1> : vector<8xi32>} : vector<8xi64>
  return
}
