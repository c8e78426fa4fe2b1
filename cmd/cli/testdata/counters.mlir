// RUN: opt --cse --canonicalize --mlir-debug-counter=pass-execution-count=1 --mlir-print-debug-counter --mlir-elide-elementsattrs-if-larger=2
func.func @f() -> tensor<3xi8> {
  %0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %1 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %2 = arith.addi %0, %1 : tensor<3xi8>
  return %2 : tensor<3xi8>
}
// OUTPUT:
module {
  func.func @f() -> tensor<3xi8> {
    %cst = arith.constant dense_resource<__elided__> : tensor<3xi8>
    %0 = arith.addi %cst, %cst : tensor<3xi8>
    return %0 : tensor<3xi8>
  }
}

DebugCounter counters:
pass-execution                  : {2,0,1}
