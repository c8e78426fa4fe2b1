// RUN: check
// Of 0 and -0, minnumf may give either, and native code need not choose as the interpreter does.
func.func @atMostZero(%x: f64) -> f64 {
  %zero = arith.constant 0.0 : f64
  %0 = arith.minnumf %zero, %x : f64
  vector.print %0 : f64
  return %0 : f64
}
// OUTPUT:
input: runs on 56 inputs
convert-to-llvm: agrees on 56 inputs
