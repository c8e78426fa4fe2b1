// RUN: run --convert-complex-to-llvm

// Large parts do not overflow, and small ones do not vanish.
func.func @f(%large: complex<f32>, %small: complex<f32>) {
  %size = complex.abs %large : complex<f32>
  %quotient = complex.div %large, %large : complex<f32>
  %one = complex.re %quotient : complex<f32>
  %sine = complex.sin %small : complex<f32>
  %tiny = complex.im %sine : complex<f32>
  vector.print %size : f32
  vector.print %one : f32
  vector.print %tiny : f32
  return
}

func.func @main() {
  %large = complex.constant [3.0e30 : f32, 4.0e30 : f32] : complex<f32>
  %small = complex.constant [0.0 : f32, 2.0e-12 : f32] : complex<f32>
  call @f(%large, %small) : (complex<f32>, complex<f32>) -> ()
  return
}

// OUTPUT:
5e+30
1
2e-12
