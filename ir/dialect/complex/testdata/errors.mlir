// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{needs two numbers of type f32}}
%0 = complex.constant [1.0, 2.0] : complex<f32>

// -----
// expected-error @+1 {{needs two numbers of type f64}}
%0 = complex.constant [1.0] : complex<f64>

// -----
func.func @bitcast_of_other_width(%x: i32) {
  // expected-error @+1 {{an integer or float of as many bits, not i32 and complex<f32>}}
  %0 = complex.bitcast %x : i32 to complex<f32>
  return
}
