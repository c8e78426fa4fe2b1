// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// Each dynamic size has an operand.
func.func @f(%x: f32) {
  // expected-error @below {{needs 1 size, one for each ? of tensor<?xf32>, but has 0}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}
// -----
// The axis is not negative.
func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{joins along dimension -1, but the rank is 1}}
  %0 = tensor.concat dim(-1) %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// A dynamic size does not hide a static one before it.
func.func @f(%a: tensor<1x4xf32>, %b: tensor<1x?xf32>) {
  // expected-error @below {{joins its inputs to the sizes [2, 4], but has the result tensor<2x5xf32>}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x4xf32>, tensor<1x?xf32>) -> tensor<2x5xf32>
  return
}
// -----
// At least one dimension is gathered.
func.func @f(%a: tensor<4xf32>, %at: tensor<2x0xindex>) {
  // expected-error @below {{needs 'gather_dims' to list dimensions of tensor<4xf32> in increasing}}
  %0 = tensor.gather %a[%at] gather_dims([]) : (tensor<4xf32>, tensor<2x0xindex>) -> tensor<2x4xf32>
  return
}
// -----
// No dimension is gathered twice.
func.func @f(%a: tensor<4xf32>, %at: tensor<2x2xindex>) {
  // expected-error @below {{needs 'gather_dims' to list dimensions of tensor<4xf32> in increasing}}
  %0 = tensor.gather %a[%at] gather_dims([0, 0]) : (tensor<4xf32>, tensor<2x2xindex>) -> tensor<2x1xf32>
  return
}
// -----
// The indices have a dimension for the coordinates.
func.func @f(%a: tensor<4xf32>, %at: tensor<index>) {
  // expected-error @below {{needs indices whose last size is 1, the length of 'gather_dims'}}
  %0 = tensor.gather %a[%at] gather_dims([0]) : (tensor<4xf32>, tensor<index>) -> tensor<1xf32>
  return
}
// -----
// The gathered dimension may stay, with size 1.
func.func @f(%a: tensor<4xf32>, %at: tensor<2x1xindex>) {
  %0 = tensor.gather %a[%at] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2x1xf32>
  return
}
// -----
// Padding keeps the type of the elements.
func.func @f(%a: tensor<4xf32>, %x: f64) {
  // expected-error @below {{pads its source to the sizes [6], but has the result tensor<6xf64>}}
  %0 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f64
  } : tensor<4xf32> to tensor<6xf64>
  return
}
// -----
// A dynamic tensor may have any number of elements.
func.func @f(%a: tensor<?xf32>, %shape: tensor<2xindex>) {
  %0 = tensor.reshape %a(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}
// -----
// An empty slice may start at the end.
func.func @f(%a: tensor<4xf32>) {
  %0 = tensor.extract_slice %a[4] [0] [1] : tensor<4xf32> to tensor<0xf32>
  return
}
