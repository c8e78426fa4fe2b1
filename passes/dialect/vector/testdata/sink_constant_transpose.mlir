// RUN: opt --vector-find-contractions

// A transposed constant is no reason to move the transpose: the other constant would be one next, without end.
func.func @f() -> vector<2x1xf32> {
  %row = arith.constant dense<[[4.0, 0.5]]> : vector<1x2xf32>
  %column = arith.constant dense<[[8.0], [0.25]]> : vector<2x1xf32>
  %turned = vector.transpose %row, [1, 0] : vector<1x2xf32> to vector<2x1xf32>
  %least = arith.minimumf %turned, %column : vector<2x1xf32>
  return %least : vector<2x1xf32>
}

// OUTPUT:
module {
  func.func @f() -> vector<2x1xf32> {
    %cst = arith.constant dense<[[4.000000e+00, 5.000000e-01]]> : vector<1x2xf32>
    %cst_0 = arith.constant dense<[[8.000000e+00], [2.500000e-01]]> : vector<2x1xf32>
    %0 = vector.transpose %cst, [1, 0] : vector<1x2xf32> to vector<2x1xf32>
    %1 = arith.minimumf %0, %cst_0 : vector<2x1xf32>
    return %1 : vector<2x1xf32>
  }
}
