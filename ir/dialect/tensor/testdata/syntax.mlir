// RUN: opt
func.func @f(%t: tensor<4x?xf32>, %at: tensor<3x1xindex>, %i: index, %v: f32) {
  %0 = tensor.extract_slice %t[1, %i] [1, 2] [1, 1] : tensor<4x?xf32> to tensor<2xf32>
  %1 = tensor.insert_slice %0 into %t[0, 0] [2, 1] [2, 1] : tensor<2xf32> into tensor<4x?xf32>
  %2 = tensor.pad %0 nofold low[%i] high[1] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<?xf32>
  %3 = tensor.concat dim(0) %0, %2 : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = tensor.expand_shape %3 [[0, 1]] output_shape [%i, 2] : tensor<?xf32> into tensor<?x2xf32>
  %5 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<3x?xf32>
  %6 = tensor.scatter %5 into %t[%at] scatter_dims([0]) unique : (tensor<3x?xf32>, tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<4x?xf32>
  %7 = tensor.splat %v[%i] : tensor<?xf32>
  return
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<4x?xf32>, %arg1: tensor<3x1xindex>, %arg2: index, %arg3: f32) {
    %extracted_slice = tensor.extract_slice %arg0[1, %arg2] [1, 2] [1, 1] : tensor<4x?xf32> to tensor<2xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [2, 1] [2, 1] : tensor<2xf32> into tensor<4x?xf32>
    %padded = tensor.pad %extracted_slice nofold low[%arg2] high[1] {
    ^bb0(%arg4: index):
      tensor.yield %arg3 : f32
    } : tensor<2xf32> to tensor<?xf32>
    %concat = tensor.concat dim(0) %extracted_slice, %padded : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
    %expanded = tensor.expand_shape %concat [[0, 1]] output_shape [%arg2, 2] : tensor<?xf32> into tensor<?x2xf32>
    %gather = tensor.gather %arg0[%arg1] gather_dims([0]) : (tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<3x?xf32>
    %scatter = tensor.scatter %gather into %arg0[%arg1] scatter_dims([0]) unique : (tensor<3x?xf32>, tensor<4x?xf32>, tensor<3x1xindex>) -> tensor<4x?xf32>
    %splat = tensor.splat %arg3[%arg2] : tensor<?xf32>
    return
  }
}
