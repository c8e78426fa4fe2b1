// RUN: opt --transform-interpreter
// A pad merges into its users only on these conditions.

// It pads at the start.
func.func @insert_slice(%t: tensor<?xf32>, %n: index, %x: f32, %y: f32, %d: tensor<8xf32>) -> (vector<4xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %1 = vector.transfer_read %0[%c0], %y {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %2 = tensor.insert_slice %0 into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %1, %2 : vector<4xf32>, tensor<8xf32>
}

// Its value depends on the position.
func.func @transfer_read(%t: tensor<?xindex>, %n: index) -> vector<4xindex> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<4xindex>
  %1 = vector.transfer_read %0[%c0], %n {in_bounds = [true]} : tensor<4xindex>, vector<4xindex>
  return %1 : vector<4xindex>
}

// The reads have padding of their own.
func.func @transfer_read_2(%t: tensor<?xf32>, %n: index, %x: f32, %y: f32, %mask: vector<4xi1>)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %1 = vector.transfer_read %0[%n], %y : tensor<4xf32>, vector<4xf32>
  %2 = vector.transfer_read %0[%c0], %y, %mask {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %3 = vector.mask %mask {
    vector.transfer_read %0[%c0], %y {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %1, %2, %3 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// The insertion is strided, goes into the pad, or spreads it over outer dimensions.
func.func @insert_slice_2(%t: tensor<?xf32>, %n: index, %x: f32, %d: tensor<8xf32>, %part: tensor<2xf32>, %e: tensor<8x8xf32>)
    -> (tensor<8xf32>, tensor<4xf32>, tensor<8x8xf32>) {
  %0 = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %d[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %part into %0[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %3 = tensor.insert_slice %0 into %e[0, 0] [4, 1] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
  return %1, %2, %3 : tensor<8xf32>, tensor<4xf32>, tensor<8x8xf32>
}

// Its size is unknown.
func.func @insert_slice_3(%t: tensor<?xf32>, %n: index, %x: f32, %d: tensor<8xf32>, %m: index) -> tensor<8xf32> {
  %0 = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[0] [%m] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// The read need not run along a dimension that is not padded.
func.func @transfer_read_3(%t: tensor<2x?xf32>, %n: index, %x: f32, %y: f32) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[0, 0] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32> to tensor<2x4xf32>
  %1 = vector.transfer_read %0[%c1, %c0], %y {in_bounds = [true]} : tensor<2x4xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
module {
  func.func @insert_slice(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: f32, %arg4: tensor<8xf32>) -> (vector<4xf32>, tensor<8xf32>) {
    %c0 = arith.constant 0 : index
    %padded = tensor.pad %arg0 low[1] high[%arg1] {
    ^bb0(%arg5: index):
      tensor.yield %arg2 : f32
    } : tensor<?xf32> to tensor<4xf32>
    %0 = vector.transfer_read %padded[%c0], %arg3 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %inserted_slice = tensor.insert_slice %padded into %arg4[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
    return %0, %inserted_slice : vector<4xf32>, tensor<8xf32>
  }
  func.func @transfer_read(%arg0: tensor<?xindex>, %arg1: index) -> vector<4xindex> {
    %c0 = arith.constant 0 : index
    %padded = tensor.pad %arg0 low[0] high[%arg1] {
    ^bb0(%arg2: index):
      tensor.yield %arg2 : index
    } : tensor<?xindex> to tensor<4xindex>
    %0 = vector.transfer_read %padded[%c0], %arg1 {in_bounds = [true]} : tensor<4xindex>, vector<4xindex>
    return %0 : vector<4xindex>
  }
  func.func @transfer_read_2(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: f32, %arg4: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
    %c0 = arith.constant 0 : index
    %padded = tensor.pad %arg0 low[0] high[%arg1] {
    ^bb0(%arg5: index):
      tensor.yield %arg2 : f32
    } : tensor<?xf32> to tensor<4xf32>
    %0 = vector.transfer_read %padded[%arg1], %arg3 : tensor<4xf32>, vector<4xf32>
    %1 = vector.transfer_read %padded[%c0], %arg3, %arg4 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %2 = vector.mask %arg4 { vector.transfer_read %padded[%c0], %arg3 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return %0, %1, %2 : vector<4xf32>, vector<4xf32>, vector<4xf32>
  }
  func.func @insert_slice_2(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: tensor<8xf32>, %arg4: tensor<2xf32>, %arg5: tensor<8x8xf32>) -> (tensor<8xf32>, tensor<4xf32>, tensor<8x8xf32>) {
    %padded = tensor.pad %arg0 low[0] high[%arg1] {
    ^bb0(%arg6: index):
      tensor.yield %arg2 : f32
    } : tensor<?xf32> to tensor<4xf32>
    %inserted_slice = tensor.insert_slice %padded into %arg3[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
    %inserted_slice_0 = tensor.insert_slice %arg4 into %padded[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %inserted_slice_1 = tensor.insert_slice %padded into %arg5[0, 0] [4, 1] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
    return %inserted_slice, %inserted_slice_0, %inserted_slice_1 : tensor<8xf32>, tensor<4xf32>, tensor<8x8xf32>
  }
  func.func @insert_slice_3(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: tensor<8xf32>, %arg4: index) -> tensor<8xf32> {
    %padded = tensor.pad %arg0 low[0] high[%arg1] {
    ^bb0(%arg5: index):
      tensor.yield %arg2 : f32
    } : tensor<?xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %padded into %arg3[0] [%arg4] [1] : tensor<?xf32> into tensor<8xf32>
    return %inserted_slice : tensor<8xf32>
  }
  func.func @transfer_read_3(%arg0: tensor<2x?xf32>, %arg1: index, %arg2: f32, %arg3: f32) -> vector<4xf32> {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c1, %c0], %arg2 : tensor<2x?xf32>, vector<4xf32>
    return %0 : vector<4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.pad_vectorization
      } : !transform.any_op
      transform.yield 
    }
  }
}
