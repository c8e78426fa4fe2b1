// pattern: reshape-of-elements
//
// The elements are listed in row-major order, which a reshape keeps.

func.func @reshaped(%x: f32, %y: f32) -> (tensor<2x2xf32>, tensor<6xf32>) {
  %list = tensor.from_elements %x, %y, %y, %x : tensor<4xf32>
  %square = tensor.expand_shape %list [[0, 1]] output_shape [2, 2]
    : tensor<4xf32> into tensor<2x2xf32>
  %splat = tensor.splat %x : tensor<2x3xf32>
  %flat = tensor.collapse_shape %splat [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %square, %flat : tensor<2x2xf32>, tensor<6xf32>
}

// OUTPUT:
func.func @reshaped(%arg0: f32, %arg1: f32) -> (tensor<2x2xf32>, tensor<6xf32>) {
  %from_elements = tensor.from_elements %arg0, %arg1, %arg1, %arg0 : tensor<2x2xf32>
  %splat = tensor.splat %arg0 : tensor<6xf32>
  return %from_elements, %splat : tensor<2x2xf32>, tensor<6xf32>
}

// -----
// pattern: reshape-of-reshape
//
// Two steps in one direction become one.

func.func @same_direction(%cube: tensor<2x3x4xf32>, %line: tensor<24xf32>)
    -> (tensor<24xf32>, tensor<2x3x4xf32>) {
  %matrix = tensor.collapse_shape %cube [[0, 1], [2]]
    : tensor<2x3x4xf32> into tensor<6x4xf32>
  %flat = tensor.collapse_shape %matrix [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %split = tensor.expand_shape %line [[0, 1]] output_shape [6, 4]
    : tensor<24xf32> into tensor<6x4xf32>
  %finer = tensor.expand_shape %split [[0, 1], [2]] output_shape [2, 3, 4]
    : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %flat, %finer : tensor<24xf32>, tensor<2x3x4xf32>
}

// OUTPUT:
func.func @same_direction(%arg0: tensor<2x3x4xf32>, %arg1: tensor<24xf32>) -> (tensor<24xf32>, tensor<2x3x4xf32>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %expanded = tensor.expand_shape %arg1 [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  return %collapsed, %expanded : tensor<24xf32>, tensor<2x3x4xf32>
}

// -----
// pattern: reshape-of-reshape
//
// An expansion and then a collapse become one of the two, unless a group of one straddles two of the other.

func.func @expand_then_collapse(%line: tensor<?xf32>, %n: index, %wide: tensor<2x12xf32>)
    -> (tensor<?x4xf32>, tensor<24xf32>, tensor<6x4xf32>) {
  %cube = tensor.expand_shape %line [[0, 1, 2]] output_shape [%n, 3, 4]
    : tensor<?xf32> into tensor<?x3x4xf32>
  %matrix = tensor.collapse_shape %cube [[0, 1], [2]]
    : tensor<?x3x4xf32> into tensor<?x4xf32>
  %pairs = tensor.expand_shape %wide [[0], [1, 2]] output_shape [2, 3, 4]
    : tensor<2x12xf32> into tensor<2x3x4xf32>
  %flat = tensor.collapse_shape %pairs [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %stays = tensor.collapse_shape %pairs [[0, 1], [2]]
    : tensor<2x3x4xf32> into tensor<6x4xf32>
  return %matrix, %flat, %stays : tensor<?x4xf32>, tensor<24xf32>, tensor<6x4xf32>
}

// OUTPUT:
func.func @expand_then_collapse(%arg0: tensor<?xf32>, %arg1: index, %arg2: tensor<2x12xf32>) -> (tensor<?x4xf32>, tensor<24xf32>, tensor<6x4xf32>) {
  %c3 = arith.constant 3 : index
  %0 = arith.muli %arg1, %c3 : index
  %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [%0, 4] : tensor<?xf32> into tensor<?x4xf32>
  %expanded_0 = tensor.expand_shape %arg2 [[0], [1, 2]] output_shape [2, 3, 4] : tensor<2x12xf32> into tensor<2x3x4xf32>
  %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %collapsed_1 = tensor.collapse_shape %expanded_0 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  return %expanded, %collapsed, %collapsed_1 : tensor<?x4xf32>, tensor<24xf32>, tensor<6x4xf32>
}

// -----
// pattern: reshape-of-reshape
//
// The sizes show that 6x4 groups the dimensions of 2x3x4, and that 8x3 does not.

func.func @collapse_then_expand(%cube: tensor<2x3x4xf32>, %matrix: tensor<?x4xf32>,
                                %n: index)
    -> (tensor<6x4xf32>, tensor<8x3xf32>, tensor<?x2x2xf32>) {
  %flat = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %grouped = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4]
    : tensor<24xf32> into tensor<6x4xf32>
  %stays = tensor.expand_shape %flat [[0, 1]] output_shape [8, 3]
    : tensor<24xf32> into tensor<8x3xf32>
  %line = tensor.collapse_shape %matrix [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %finer = tensor.expand_shape %line [[0, 1, 2]] output_shape [%n, 2, 2]
    : tensor<?xf32> into tensor<?x2x2xf32>
  return %grouped, %stays, %finer : tensor<6x4xf32>, tensor<8x3xf32>, tensor<?x2x2xf32>
}

// OUTPUT:
func.func @collapse_then_expand(%arg0: tensor<2x3x4xf32>, %arg1: tensor<?x4xf32>, %arg2: index) -> (tensor<6x4xf32>, tensor<8x3xf32>, tensor<?x2x2xf32>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %collapsed_0 = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [8, 3] : tensor<24xf32> into tensor<8x3xf32>
  %expanded_1 = tensor.expand_shape %arg1 [[0], [1, 2]] output_shape [%arg2, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
  return %collapsed_0, %expanded, %expanded_1 : tensor<6x4xf32>, tensor<8x3xf32>, tensor<?x2x2xf32>
}

// -----
// pattern: collapse-of-cast
//
// The cast moves after the collapse, for tensors and buffers alike.

func.func @flatten(%matrix: tensor<2x4xf32>, %buffer: memref<2x4xf32>)
    -> (tensor<?xf32>, memref<?xf32>) {
  %dynamic = tensor.cast %matrix : tensor<2x4xf32> to tensor<?x4xf32>
  %flat = tensor.collapse_shape %dynamic [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %view = memref.cast %buffer : memref<2x4xf32> to memref<?x4xf32>
  %line = memref.collapse_shape %view [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  return %flat, %line : tensor<?xf32>, memref<?xf32>
}

// OUTPUT:
func.func @flatten(%arg0: tensor<2x4xf32>, %arg1: memref<2x4xf32>) -> (tensor<?xf32>, memref<?xf32>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %cast = tensor.cast %collapsed : tensor<8xf32> to tensor<?xf32>
  %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<2x4xf32> into memref<8xf32>
  %cast_0 = memref.cast %collapse_shape : memref<8xf32> to memref<?xf32>
  return %cast, %cast_0 : tensor<?xf32>, memref<?xf32>
}

// -----
// pattern: expand-of-cast
//
// The size that is split is static before the cast, so a constant size of its group moves into the type.

func.func @split(%flat: tensor<8xf32>, %n: index, %buffer: memref<8xf32>)
    -> (tensor<?x4xf32>, tensor<?x4xf32>, memref<?x4xf32>) {
  %c2 = arith.constant 2 : index
  %dynamic = tensor.cast %flat : tensor<8xf32> to tensor<?xf32>
  %matrix = tensor.expand_shape %dynamic [[0, 1]] output_shape [%c2, 4]
    : tensor<?xf32> into tensor<?x4xf32>
  %stays = tensor.expand_shape %dynamic [[0, 1]] output_shape [%n, 4]
    : tensor<?xf32> into tensor<?x4xf32>
  %view = memref.cast %buffer : memref<8xf32> to memref<?xf32>
  %grid = memref.expand_shape %view [[0, 1]] output_shape [%c2, 4]
    : memref<?xf32> into memref<?x4xf32>
  return %matrix, %stays, %grid : tensor<?x4xf32>, tensor<?x4xf32>, memref<?x4xf32>
}

// OUTPUT:
func.func @split(%arg0: tensor<8xf32>, %arg1: index, %arg2: memref<8xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>, memref<?x4xf32>) {
  %cast = tensor.cast %arg0 : tensor<8xf32> to tensor<?xf32>
  %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<8xf32>
  %expanded = tensor.expand_shape %cast_0 [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %cast_1 = tensor.cast %expanded : tensor<2x4xf32> to tensor<?x4xf32>
  %expanded_2 = tensor.expand_shape %cast [[0, 1]] output_shape [%arg1, 4] : tensor<?xf32> into tensor<?x4xf32>
  %expand_shape = memref.expand_shape %arg2 [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %cast_3 = memref.cast %expand_shape : memref<2x4xf32> to memref<?x4xf32>
  return %cast_1, %expanded_2, %cast_3 : tensor<?x4xf32>, tensor<?x4xf32>, memref<?x4xf32>
}

// -----
// pattern: rearranged-empty
// pass: --linalg-fold-unit-extent-dims
//
// There are no elements to keep, only a shape. A join with a real tensor stays.

func.func @shapes_only(%n: index, %samples: tensor<8xf32>)
    -> (tensor<?xf32>, tensor<2x4xf32>, tensor<16xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %part = tensor.extract_slice %empty[2] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %matrix = tensor.expand_shape %empty [[0, 1]] output_shape [2, 4]
    : tensor<8xf32> into tensor<2x4xf32>
  %stays = tensor.concat dim(0) %empty, %samples : (tensor<8xf32>, tensor<8xf32>)
    -> tensor<16xf32>
  return %part, %matrix, %stays : tensor<?xf32>, tensor<2x4xf32>, tensor<16xf32>
}

// OUTPUT:
func.func @shapes_only(%arg0: index, %arg1: tensor<8xf32>) -> (tensor<?xf32>, tensor<2x4xf32>, tensor<16xf32>) {
  %0 = tensor.empty() : tensor<8xf32>
  %1 = tensor.empty(%arg0) : tensor<?xf32>
  %2 = tensor.empty() : tensor<2x4xf32>
  %concat = tensor.concat dim(0) %0, %arg1 : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %1, %2, %concat : tensor<?xf32>, tensor<2x4xf32>, tensor<16xf32>
}

// -----
// pattern: expand-before-collapse
// pass: --linalg-fuse-elementwise-ops
//
// The collapse merges the first two dimensions and the expansion splits the last, so their order is free.

func.func @swap(%cube: tensor<2x3x8xf32>) -> (tensor<6x2x4xf32>, tensor<3x2x8xf32>) {
  %merged = tensor.collapse_shape %cube [[0, 1], [2]]
    : tensor<2x3x8xf32> into tensor<6x8xf32>
  %split = tensor.expand_shape %merged [[0], [1, 2]] output_shape [6, 2, 4]
    : tensor<6x8xf32> into tensor<6x2x4xf32>
  %stays = tensor.expand_shape %merged [[0, 1], [2]] output_shape [3, 2, 8]
    : tensor<6x8xf32> into tensor<3x2x8xf32>
  return %split, %stays : tensor<6x2x4xf32>, tensor<3x2x8xf32>
}

// OUTPUT:
func.func @swap(%arg0: tensor<2x3x8xf32>) -> (tensor<6x2x4xf32>, tensor<3x2x8xf32>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
  %expanded = tensor.expand_shape %arg0 [[0], [1], [2, 3]] output_shape [2, 3, 2, 4] : tensor<2x3x8xf32> into tensor<2x3x2x4xf32>
  %collapsed_0 = tensor.collapse_shape %expanded [[0, 1], [2], [3]] : tensor<2x3x2x4xf32> into tensor<6x2x4xf32>
  %expanded_1 = tensor.expand_shape %collapsed [[0, 1], [2]] output_shape [3, 2, 8] : tensor<6x8xf32> into tensor<3x2x8xf32>
  return %collapsed_0, %expanded_1 : tensor<6x2x4xf32>, tensor<3x2x8xf32>
}

// -----
// pattern: reshape-of-reshape
//
// Dimensions of size 1 come and go in one step. Buffers with a layout are left alone.

func.func @units(%single: tensor<1x1xf32>, %even: memref<8xf32, strided<[2]>>)
    -> (tensor<1xf32>, memref<4x2xf32, strided<[4, 2]>>) {
  %scalar = tensor.collapse_shape %single [] : tensor<1x1xf32> into tensor<f32>
  %line = tensor.expand_shape %scalar [] output_shape [1] : tensor<f32> into tensor<1xf32>
  %cube = memref.expand_shape %even [[0, 1, 2]] output_shape [2, 2, 2]
    : memref<8xf32, strided<[2]>> into memref<2x2x2xf32, strided<[8, 4, 2]>>
  %stays = memref.collapse_shape %cube [[0, 1], [2]] : memref<2x2x2xf32, strided<[8, 4, 2]>>
    into memref<4x2xf32, strided<[4, 2]>>
  return %line, %stays : tensor<1xf32>, memref<4x2xf32, strided<[4, 2]>>
}

// OUTPUT:
func.func @units(%arg0: tensor<1x1xf32>, %arg1: memref<8xf32, strided<[2]>>) -> (tensor<1xf32>, memref<4x2xf32, strided<[4, 2]>>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x1xf32> into tensor<1xf32>
  %expand_shape = memref.expand_shape %arg1 [[0, 1, 2]] output_shape [2, 2, 2] : memref<8xf32, strided<[2]>> into memref<2x2x2xf32, strided<[8, 4, 2]>>
  %collapse_shape = memref.collapse_shape %expand_shape [[0, 1], [2]] : memref<2x2x2xf32, strided<[8, 4, 2]>> into memref<4x2xf32, strided<[4, 2]>>
  return %collapsed, %collapse_shape : tensor<1xf32>, memref<4x2xf32, strided<[4, 2]>>
}
