// RUN: opt --loop-invariant-subset-hoisting
func.func @f(%t: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %0 = affine.for %i = 0 to %n iter_args(%whole = %t) -> tensor<16xf32> {
    %part = tensor.extract_slice %whole[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %doubled = arith.addf %part, %part : tensor<4xf32>
    %next = tensor.insert_slice %doubled into %whole[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
    affine.yield %next : tensor<16xf32>
  }
  return %0 : tensor<16xf32>
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<16xf32>, %arg1: index) -> tensor<16xf32> {
    %extracted_slice = tensor.extract_slice %arg0[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %0:2 = affine.for %arg2 = 0 to %arg1 iter_args(%arg3 = %arg0, %arg4 = %extracted_slice) -> (tensor<16xf32>, tensor<4xf32>) {
      %1 = arith.addf %arg4, %arg4 : tensor<4xf32>
      affine.yield %arg3, %1 : tensor<16xf32>, tensor<4xf32>
    }
    %inserted_slice = tensor.insert_slice %0#1 into %0#0[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
    return %inserted_slice : tensor<16xf32>
  }
}
