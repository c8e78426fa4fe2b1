// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{leaves dimension 0 of tensor<8xf32>}}
  %0 = tensor.extract_slice %t[2] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{into the sizes [6]}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
  return
}
