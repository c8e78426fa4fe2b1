// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{needs elements of one width, but has f32 and i64}}
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi64>
  return
}

// -----

func.func @f(%t: tensor<f32>, %i: index) {
  // expected-error @+1 {{with at least one dimension}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{goes the wrong way}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<2x2xf32>) {
  // expected-error @+1 {{needs a group for each of the 1 dimensions of tensor<4xf32>, but has 2}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2x2xf32>) {
  // expected-error @+1 {{can't change the element type}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<1x2xf32>) {
  // expected-error @+1 {{has no groups, so each size of tensor<1x2xf32> must be 1}}
  %0 = tensor.collapse_shape %t [] : tensor<1x2xf32> into tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<2x2xf32>) {
  // expected-error @+1 {{once each and in order}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{has the output shape [?, 2], which does not fit its result}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @+1 {{needs 1 value for its dynamic output sizes, but has 0}}
  %0 = "tensor.expand_shape"(%t) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 2>}>
    : (tensor<?xf32>) -> tensor<?x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %shape: tensor<2xindex>) {
  // expected-error @+1 {{can't make 4 elements into 6}}
  %0 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %shape: tensor<2xindex>) {
  // expected-error @+1 {{can't change the element type from f32 to i32}}
  %0 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xi32>
  return
}
