// RUN: opt --canonicalize
func.func @static_buffer(%v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %unread = memref.alloc(%c4) : memref<?xf32>
  memref.store %v, %unread[%c0] : memref<?xf32>
  memref.dealloc %unread : memref<?xf32>
  %m = memref.alloca(%c4) : memref<?xf32>
  %view = memref.subview %m[%c0] [%c4] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %0 = memref.load %view[%c0] : memref<?xf32, strided<[1], offset: ?>>
  return %0 : f32
}
func.func @reshapes(%t: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  return %1 : tensor<6x4xf32>
}
func.func @pad_of_fill(%v: f32) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %0 = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %1 : tensor<6xf32>
}
func.func @sizes_spread(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.add ins(%a, %b : tensor<2x3xf32>, tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// The load must see the store, so it can't read the tensor.
func.func @written_buffer(%t: tensor<f32>, %v: f32) -> f32 {
  %m = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %v, %m[] : memref<f32>
  %0 = memref.load %m[] : memref<f32>
  return %0 : f32
}
// OUTPUT:
module {
  func.func @static_buffer(%arg0: f32) -> f32 {
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<4xf32>
    %0 = memref.load %alloca[%c0] : memref<4xf32>
    return %0 : f32
  }
  func.func @reshapes(%arg0: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
    return %collapsed : tensor<6x4xf32>
  }
  func.func @pad_of_fill(%arg0: f32) -> tensor<6xf32> {
    %0 = tensor.empty() : tensor<6xf32>
    %1 = linalg.fill ins(%arg0 : f32) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
    return %1 : tensor<6xf32>
  }
  func.func @sizes_spread(%arg0: tensor<2x3xf32>, %arg1: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<2x3xf32>
    %cast_0 = tensor.cast %arg1 : tensor<?x?xf32> to tensor<2x3xf32>
    %0 = linalg.add ins(%arg0, %cast : tensor<2x3xf32>, tensor<2x3xf32>) outs(%cast_0 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %cast_1 = tensor.cast %0 : tensor<2x3xf32> to tensor<?x?xf32>
    return %cast_1 : tensor<?x?xf32>
  }
  func.func @written_buffer(%arg0: tensor<f32>, %arg1: f32) -> f32 {
    %0 = bufferization.to_buffer %arg0 : tensor<f32> to memref<f32>
    memref.store %arg1, %0[] : memref<f32>
    %1 = memref.load %0[] : memref<f32>
    return %1 : f32
  }
}
