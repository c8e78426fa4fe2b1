// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// The parts must be the real and the imaginary one of one number.
func.func @create(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %other = complex.im %w : complex<f32>
  %0 = complex.create %im, %im : complex<f32>
  %1 = complex.create %re, %re : complex<f32>
  %2 = complex.create %re, %other : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}

// Only 1 + 0i is neutral in a product.
func.func @mul(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %two = complex.constant [2.0 : f32, 0.0 : f32] : complex<f32>
  %skew = complex.constant [1.0 : f32, 1.0 : f32] : complex<f32>
  %0 = complex.mul %z, %two : complex<f32>
  %1 = complex.mul %z, %skew : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}

// Both parts must be zero to be neutral in a sum.
func.func @sub(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %real = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %imaginary = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %0 = complex.sub %z, %real : complex<f32>
  %1 = complex.sub %z, %imaginary : complex<f32>
  %2 = complex.sub %real, %z : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}

// What is added is not what was subtracted, and a sine is no logarithm.
func.func @exp(%x: complex<f32>, %y: complex<f32>, %z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.sub %x, %y fastmath<fast> : complex<f32>
  %1 = complex.add %0, %z fastmath<fast> : complex<f32>
  %2 = complex.sin %x fastmath<fast> : complex<f32>
  %3 = complex.exp %2 fastmath<fast> : complex<f32>
  return %1, %3 : complex<f32>, complex<f32>
}

// OUTPUT:
module {
  func.func @create(%arg0: complex<f32>, %arg1: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
    %0 = complex.re %arg0 : complex<f32>
    %1 = complex.im %arg0 : complex<f32>
    %2 = complex.im %arg1 : complex<f32>
    %3 = complex.create %1, %1 : complex<f32>
    %4 = complex.create %0, %0 : complex<f32>
    %5 = complex.create %0, %2 : complex<f32>
    return %3, %4, %5 : complex<f32>, complex<f32>, complex<f32>
  }
  func.func @mul(%arg0: complex<f32>) -> (complex<f32>, complex<f32>) {
    %cst = complex.constant [2.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [1.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
    %0 = complex.mul %arg0, %cst : complex<f32>
    %1 = complex.mul %arg0, %cst_0 : complex<f32>
    return %0, %1 : complex<f32>, complex<f32>
  }
  func.func @sub(%arg0: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
    %cst = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [0.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
    %0 = complex.sub %arg0, %cst : complex<f32>
    %1 = complex.sub %arg0, %cst_0 : complex<f32>
    %2 = complex.sub %cst, %arg0 : complex<f32>
    return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
  }
  func.func @exp(%arg0: complex<f32>, %arg1: complex<f32>, %arg2: complex<f32>) -> (complex<f32>, complex<f32>) {
    %0 = complex.sub %arg0, %arg1 fastmath<fast> : complex<f32>
    %1 = complex.add %0, %arg2 fastmath<fast> : complex<f32>
    %2 = complex.sin %arg0 fastmath<fast> : complex<f32>
    %3 = complex.exp %2 fastmath<fast> : complex<f32>
    return %1, %3 : complex<f32>, complex<f32>
  }
}
