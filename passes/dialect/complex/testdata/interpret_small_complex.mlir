// RUN: run --engine=interp
// Near zero, both functions give their argument.
func.func @main() {
  %z = complex.constant [1.0e-20, 2.0e-20] : complex<f64>
  %log = complex.log1p %z : complex<f64>
  %same = complex.expm1 %log : complex<f64>
  %re = complex.re %same : complex<f64>
  %im = complex.im %same : complex<f64>
  vector.print %re : f64
  vector.print %im : f64
  return
}
// OUTPUT:
1e-20
2e-20
