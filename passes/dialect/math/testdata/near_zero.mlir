// RUN: run --convert-math-to-llvm

// log1p and expm1 keep small values, and the ends of their ranges.

func.func @both(%x: vector<6xf32>) {
  %log = math.log1p %x : vector<6xf32>
  %exp = math.expm1 %x : vector<6xf32>
  vector.print %log : vector<6xf32>
  vector.print %exp : vector<6xf32>
  return
}

func.func @main() {
  %x = arith.constant dense<[1.0e-20, 3.0e-7, -0.0, -1.0, 200.0, 0x7F800000]> : vector<6xf32>
  call @both(%x) : (vector<6xf32>) -> ()
  return
}

// OUTPUT:
( 1e-20, 3e-07, -0, -inf, 5.3033, inf )
( 1e-20, 3e-07, -0, -0.632121, inf, inf )
