// pattern: call-libm
// pass: --convert-complex-to-libm
//
// Most of the library's names start with a `c`.

func.func @calls(%z: complex<f32>, %w: complex<f64>) -> (complex<f32>, f64, complex<f64>) {
  %root = complex.sqrt %z : complex<f32>
  %angle = complex.angle %w : complex<f64>
  %conjugate = complex.conj %w : complex<f64>
  return %root, %angle, %conjugate : complex<f32>, f64, complex<f64>
}

// OUTPUT:
func.func private @conj(complex<f64>) -> complex<f64>
func.func private @carg(complex<f64>) -> f64
func.func private @csqrtf(complex<f32>) -> complex<f32>
func.func @calls(%arg0: complex<f32>, %arg1: complex<f64>) -> (complex<f32>, f64, complex<f64>) {
  %0 = call @csqrtf(%arg0) : (complex<f32>) -> complex<f32>
  %1 = call @carg(%arg1) : (complex<f64>) -> f64
  %2 = call @conj(%arg1) : (complex<f64>) -> complex<f64>
  return %0, %1, %2 : complex<f32>, f64, complex<f64>
}
