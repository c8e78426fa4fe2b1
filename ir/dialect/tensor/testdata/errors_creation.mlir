// RUN: opt --split-input-file --verify-diagnostics
func.func @f() {
  // expected-error @+1 {{needs 1 size, one for each ?}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32, %n: index) {
  // expected-error @+1 {{needs 0 sizes, one for each ?}}
  %0 = tensor.splat %x[%n] : tensor<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{needs 2 elements for tensor<2xf32>, but has 1}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{needs a region with an index argument for each of the 2 dimensions}}
  %0 = tensor.generate {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{must yield an element of tensor<6xf32>, but yields index}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %n : index
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{needs a high padding for each of the 1 dimensions}}
  %0 = tensor.pad %t low[1] high[1, 1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{pads its source to the sizes [6]}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{needs 1 value for its dynamic low paddings, but has 0}}
  %0 = "tensor.pad"(%t)
      <{static_low = array<i64: -9223372036854775808>, static_high = array<i64: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> ({
  ^bb0(%at: index):
    tensor.yield %x : f32
  }) : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one tensor}}
  %0 = tensor.concat dim(0) : () -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2x1xf32>) {
  // expected-error @+1 {{needs inputs of the rank of its result, 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<2x1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{joins along dimension 1, but the rank is 1}}
  %0 = tensor.concat dim(1) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{needs inputs of equal sizes in all dimensions but 0}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{joins its inputs to the sizes [4]}}
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}
