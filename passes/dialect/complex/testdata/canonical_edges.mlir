// RUN: opt --canonicalize

// A conjugate is no negation.
func.func @re(%x: f32, %y: f32) -> f32 {
  %0 = complex.create %x, %y : complex<f32>
  %1 = complex.conj %0 : complex<f32>
  %2 = complex.re %1 : complex<f32>
  return %2 : f32
}

// A bitcast to a complex number takes in one between scalars.
func.func @bitcast(%x: f64, %z: complex<f32>) -> (complex<f32>, f64) {
  %0 = arith.bitcast %x : f64 to i64
  %1 = complex.bitcast %0 : i64 to complex<f32>
  %2 = complex.bitcast %z : complex<f32> to i64
  %3 = arith.bitcast %2 : i64 to f64
  return %1, %3 : complex<f32>, f64
}

// OUTPUT:
module {
  func.func @re(%arg0: f32, %arg1: f32) -> f32 {
    %0 = complex.create %arg0, %arg1 : complex<f32>
    %1 = complex.conj %0 : complex<f32>
    %2 = complex.re %1 : complex<f32>
    return %2 : f32
  }
  func.func @bitcast(%arg0: f64, %arg1: complex<f32>) -> (complex<f32>, f64) {
    %0 = complex.bitcast %arg0 : f64 to complex<f32>
    %1 = complex.bitcast %arg1 : complex<f32> to f64
    return %0, %1 : complex<f32>, f64
  }
}
