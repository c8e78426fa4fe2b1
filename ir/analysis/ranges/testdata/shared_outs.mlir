// RUN: opt --int-range-optimizations
// Only a counter stays below its bound: an element of %s may be 127.
func.func @f(%t: tensor<4xi8>) -> tensor<4xi8> {
  %max = arith.constant dense<127> : tensor<4xi8>
  %r = scf.forall (%i) in (1) shared_outs(%s = %t) -> tensor<4xi8> {
    %c = arith.cmpi slt, %s, %max : tensor<4xi8>
    %e = arith.extui %c : tensor<4xi1> to tensor<4xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %s[0][4][1] : tensor<4xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %cst = arith.constant dense<127> : tensor<4xi8>
    %0 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %arg0) -> (tensor<4xi8>) {
      %1 = arith.cmpi slt, %arg2, %cst : tensor<4xi8>
      %2 = arith.extui %1 : tensor<4xi1> to tensor<4xi8>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %2 into %arg2[0] [4] [1] : tensor<4xi8> into tensor<4xi8>
      }
    }
    return %0 : tensor<4xi8>
  }
}
