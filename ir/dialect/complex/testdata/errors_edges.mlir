// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// The real part has another type.
func.func @f() {
  // expected-error @below {{needs two numbers of type f32, but has [1.000000e+00, 0.000000e+00 : f32]}}
  %0 = complex.constant [1.0 : f64, 0.0 : f32] : complex<f32>
  return
}
// -----
// The imaginary part has another type.
func.func @f() {
  // expected-error @below {{needs two numbers of type f32, but has [1.000000e+00 : f32, 0.000000e+00]}}
  %0 = complex.constant [1.0 : f32, 0.0 : f64] : complex<f32>
  return
}
// -----
// Neither side is complex.
func.func @f(%x: i64) {
  // expected-error @below {{casts between a complex number and an integer or float of as many bits,}}
  %0 = complex.bitcast %x : i64 to f64
  return
}
// -----
// An index has no fixed width.
func.func @f(%x: complex<f32>) {
  // expected-error @below {{casts between a complex number and an integer or float of as many bits,}}
  %0 = complex.bitcast %x : complex<f32> to index
  return
}
