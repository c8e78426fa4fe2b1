// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%t: tensor<4x4xf32>, %i: index) {
  // expected-error @+1 {{needs one index for each of the 2 dimensions}}
  %0 = tensor.extract %t[%i] : tensor<4x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32, %i: index, %j: index) {
  // expected-error @+1 {{needs one index for each of the 1 dimensions}}
  %0 = tensor.insert %x into %t[%i, %j] : tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{has 2 strides, but needs 1}}
  %0 = tensor.extract_slice %t[0] [2] [1, 1] : tensor<8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{has -1 among its offsets, which can't be negative}}
  %0 = tensor.extract_slice %t[-1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<8x8xf32>) {
  // expected-error @+1 {{only sizes of 1 may be left out}}
  %0 = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%part: tensor<2xi32>, %t: tensor<8xf32>) {
  // expected-error @+1 {{can't have a slice of i32 elements in tensor<8xf32>}}
  %0 = tensor.insert_slice %part into %t[0] [2] [1] : tensor<2xi32> into tensor<8xf32>
  return
}

// -----

func.func @f(%part: tensor<2xf32>, %t: tensor<8xf32>) {
  // expected-error @+1 {{has a slice that leaves dimension 0}}
  %0 = tensor.insert_slice %part into %t[8] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{needs 1 value for its dynamic offsets, but has 0}}
  %0 = "tensor.extract_slice"(%t)
    <{static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (tensor<8xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %at: tensor<3x2xindex>) {
  // expected-error @+1 {{needs 'gather_dims' to list dimensions of tensor<4x4xf32> in increasing order}}
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %at: tensor<3x2xindex>) {
  // expected-error @+1 {{needs indices whose last size is 1}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{moves a tensor<3x1x4xf32> or a tensor<3x4xf32>, but has tensor<4x3xf32>}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x4xf32>, tensor<3x1xindex>) -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%new: tensor<3xf32>, %t: tensor<4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{needs 'unique'}}
  %0 = tensor.scatter %new into %t[%at] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}
