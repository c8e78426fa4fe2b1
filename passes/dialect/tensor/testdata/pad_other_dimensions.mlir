// RUN: opt --canonicalize=enable-patterns=pad-other-dimensions
// Each pair of pads stays, for one reason.

// The first is marked nofold.
func.func @pad(%t: tensor<8x8xf32>, %m: index, %p: index, %x: f32, %n: index) -> tensor<4x4xf32> {
  %0 = tensor.extract_slice %t[0, 0] [%m, 8] [1, 1] : tensor<8x8xf32> to tensor<?x8xf32>
  %1 = tensor.pad %0 nofold low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x8xf32> to tensor<4x8xf32>
  %2 = tensor.extract_slice %1[0, 2] [4, %n] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %p] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}

// They pad with different values.
func.func @pad_2(%t: tensor<8x8xf32>, %m: index, %p: index, %x: f32, %n: index, %y: f32) -> tensor<4x4xf32> {
  %0 = tensor.extract_slice %t[0, 0] [%m, 8] [1, 1] : tensor<8x8xf32> to tensor<?x8xf32>
  %1 = tensor.pad %0 low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x8xf32> to tensor<4x8xf32>
  %2 = tensor.extract_slice %1[0, 2] [4, %n] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %p] {
  ^bb0(%i: index, %j: index):
    tensor.yield %y : f32
  } : tensor<4x?xf32> to tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}

// The second slice cuts the padded dimension.
func.func @pad_3(%t: tensor<8x8xf32>, %m: index, %p: index, %x: f32, %n: index) -> tensor<3x4xf32> {
  %0 = tensor.extract_slice %t[0, 0] [%m, 8] [1, 1] : tensor<8x8xf32> to tensor<?x8xf32>
  %1 = tensor.pad %0 low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x8xf32> to tensor<4x8xf32>
  %2 = tensor.extract_slice %1[0, 2] [3, %n] [1, 1] : tensor<4x8xf32> to tensor<3x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %p] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x?xf32> to tensor<3x4xf32>
  return %3 : tensor<3x4xf32>
}

// The first slice is strided.
func.func @pad_4(%t: tensor<8x8xf32>, %m: index, %p: index, %x: f32, %n: index) -> tensor<4x4xf32> {
  %0 = tensor.extract_slice %t[0, 0] [%m, 8] [2, 1] : tensor<8x8xf32> to tensor<?x8xf32>
  %1 = tensor.pad %0 low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x8xf32> to tensor<4x8xf32>
  %2 = tensor.extract_slice %1[0, 2] [4, %n] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %p] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}

// Both slices have an offset in one dimension.
func.func @pad_5(%t: tensor<8x8xf32>, %m: index, %p: index, %x: f32, %n: index) -> tensor<4x4xf32> {
  %0 = tensor.extract_slice %t[0, 1] [%m, 7] [1, 1] : tensor<8x8xf32> to tensor<?x7xf32>
  %1 = tensor.pad %0 low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x7xf32> to tensor<4x7xf32>
  %2 = tensor.extract_slice %1[0, 2] [4, %n] [1, 1] : tensor<4x7xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %p] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}

// OUTPUT:
module {
  func.func @pad(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: index) -> tensor<4x4xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [%arg1, 8] [1, 1] : tensor<8x8xf32> to tensor<?x8xf32>
    %padded = tensor.pad %extracted_slice nofold low[0, 0] high[%arg2, 0] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<?x8xf32> to tensor<4x8xf32>
    %extracted_slice_0 = tensor.extract_slice %padded[0, 2] [4, %arg4] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>
    %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, %arg2] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<4x?xf32> to tensor<4x4xf32>
    return %padded_1 : tensor<4x4xf32>
  }
  func.func @pad_2(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: index, %arg5: f32) -> tensor<4x4xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [%arg1, 8] [1, 1] : tensor<8x8xf32> to tensor<?x8xf32>
    %padded = tensor.pad %extracted_slice low[0, 0] high[%arg2, 0] {
    ^bb0(%arg6: index, %arg7: index):
      tensor.yield %arg3 : f32
    } : tensor<?x8xf32> to tensor<4x8xf32>
    %extracted_slice_0 = tensor.extract_slice %padded[0, 2] [4, %arg4] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>
    %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, %arg2] {
    ^bb0(%arg6: index, %arg7: index):
      tensor.yield %arg5 : f32
    } : tensor<4x?xf32> to tensor<4x4xf32>
    return %padded_1 : tensor<4x4xf32>
  }
  func.func @pad_3(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: index) -> tensor<3x4xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [%arg1, 8] [1, 1] : tensor<8x8xf32> to tensor<?x8xf32>
    %padded = tensor.pad %extracted_slice low[0, 0] high[%arg2, 0] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<?x8xf32> to tensor<4x8xf32>
    %extracted_slice_0 = tensor.extract_slice %padded[0, 2] [3, %arg4] [1, 1] : tensor<4x8xf32> to tensor<3x?xf32>
    %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, %arg2] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<3x?xf32> to tensor<3x4xf32>
    return %padded_1 : tensor<3x4xf32>
  }
  func.func @pad_4(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: index) -> tensor<4x4xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [%arg1, 8] [2, 1] : tensor<8x8xf32> to tensor<?x8xf32>
    %padded = tensor.pad %extracted_slice low[0, 0] high[%arg2, 0] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<?x8xf32> to tensor<4x8xf32>
    %extracted_slice_0 = tensor.extract_slice %padded[0, 2] [4, %arg4] [1, 1] : tensor<4x8xf32> to tensor<4x?xf32>
    %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, %arg2] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<4x?xf32> to tensor<4x4xf32>
    return %padded_1 : tensor<4x4xf32>
  }
  func.func @pad_5(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: index) -> tensor<4x4xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0, 1] [%arg1, 7] [1, 1] : tensor<8x8xf32> to tensor<?x7xf32>
    %padded = tensor.pad %extracted_slice low[0, 0] high[%arg2, 0] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<?x7xf32> to tensor<4x7xf32>
    %extracted_slice_0 = tensor.extract_slice %padded[0, 2] [4, %arg4] [1, 1] : tensor<4x7xf32> to tensor<4x?xf32>
    %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, %arg2] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg3 : f32
    } : tensor<4x?xf32> to tensor<4x4xf32>
    return %padded_1 : tensor<4x4xf32>
  }
}
