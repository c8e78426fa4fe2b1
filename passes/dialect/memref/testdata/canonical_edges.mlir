// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// An element of a global is known only if all are alike, and scalars.
memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>
memref.global constant @outside : memref<2xi32>
func.func @load(%i: index) -> (i32, i32) {
  %0 = memref.get_global @table : memref<2xi32>
  %1 = memref.load %0[%i] : memref<2xi32>
  %2 = memref.get_global @outside : memref<2xi32>
  %3 = memref.load %2[%i] : memref<2xi32>
  return %1, %3 : i32, i32
}

// Only the metadata that the type states becomes constant.
func.func @extract_strided_metadata(%m: memref<?xf32, strided<[2], offset: ?>>) -> (memref<f32>, index, index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xf32, strided<[2], offset: ?>> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// A scope stays for a stack buffer, but not for one on the heap.
func.func @copy(%n: index, %m: memref<?xf32>) {
  memref.alloca_scope {
    %0 = memref.alloc(%n) : memref<?xf32>
    memref.copy %0, %m : memref<?xf32> to memref<?xf32>
  }
  memref.alloca_scope {
    %1 = memref.alloca(%n) : memref<?xf32>
    memref.copy %1, %m : memref<?xf32> to memref<?xf32>
  }
  vector.print %n : index
  return
}

// Reshapes of a strided buffer are not merged.
func.func @collapse_shape(%m: memref<2x2x2xf32, strided<[8, 4, 2]>>) -> memref<8xf32, strided<[2]>> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x2x2xf32, strided<[8, 4, 2]>> into memref<4x2xf32, strided<[4, 2]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<4x2xf32, strided<[4, 2]>> into memref<8xf32, strided<[2]>>
  return %1 : memref<8xf32, strided<[2]>>
}

// Those of a plain buffer are.
func.func @collapse_shape_2(%m: memref<2x2x2xf32>) -> memref<8xf32> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x2x2xf32> into memref<4x2xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<4x2xf32> into memref<8xf32>
  return %1 : memref<8xf32>
}

// The second grouping cuts across the first.
func.func @collapse_shape_3(%t: tensor<6x20xf32>) -> tensor<2x60xf32> {
  %0 = tensor.expand_shape %t [[0, 1], [2, 3]] output_shape [2, 3, 4, 5] : tensor<6x20xf32> into tensor<2x3x4x5xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2, 3]] : tensor<2x3x4x5xf32> into tensor<2x60xf32>
  return %1 : tensor<2x60xf32>
}

// The two ends have one rank, but other sizes.
func.func @expand_shape(%t: tensor<2x6xf32>) -> tensor<3x4xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// Groups that are collapsed and expanded further are just expanded.
func.func @expand_shape_2(%t: tensor<2x6x5xf32>) -> tensor<2x2x3x5xf32> {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x6x5xf32> into tensor<12x5xf32>
  %1 = tensor.expand_shape %0 [[0, 1, 2], [3]] output_shape [2, 2, 3, 5] : tensor<12x5xf32> into tensor<2x2x3x5xf32>
  return %1 : tensor<2x2x3x5xf32>
}

// The cast hides that the rows are apart.
func.func @collapse_shape_4(%m: memref<2x2xf32, strided<[4, 1]>>) -> memref<4xf32, strided<[1]>> {
  %0 = memref.cast %m : memref<2x2xf32, strided<[4, 1]>> to memref<2x2xf32, strided<[?, 1]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x2xf32, strided<[?, 1]>> into memref<4xf32, strided<[1]>>
  return %1 : memref<4xf32, strided<[1]>>
}

// The cast hides that the sizes do not fit.
func.func @expand_shape_3(%t: tensor<5xf32>) -> tensor<?x2xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<5xf32> to tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%c3, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// A constant offset or stride alone is written into a view, but no stride of 0.
func.func @subview(%m: memref<?xf32>, %n: index)
    -> (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %cm1 = arith.constant -1 : index
  %0 = memref.subview %m[%c1] [%n] [%n] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.subview %m[%n] [%n] [%c2] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.subview %m[%c1] [%n] [%c0] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %3 = memref.subview %m[%n] [%c2] [%c0] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %4 = memref.subview %m[%cm1] [%n] [%c0] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %0, %1, %2, %3, %4 : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>
}

// The sizes that the cast forgets are not those of the dynamic group.
func.func @expand_shape_4(%m: memref<4x?xf32>, %n: index) -> memref<?x2x?xf32> {
  %0 = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %1 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%n, 2, %n] : memref<?x?xf32> into memref<?x2x?xf32>
  return %1 : memref<?x2x?xf32>
}

// A stack buffer stays in a scope that is not the last thing in its loop.
func.func private @use(memref<4xf32>)
func.func @call(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<4xf32>
      func.call @use(%0) : (memref<4xf32>) -> ()
    }
    vector.print %i : index
  }
  return
}

// Two unknown sizes can't be told apart.
func.func @expand_shape_5(%w: tensor<?x6xf32>, %n: index, %m: index) -> tensor<?x?x3xf32> {
  %0 = tensor.collapse_shape %w [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1, 2]] output_shape [%n, %m, 3] : tensor<?xf32> into tensor<?x?x3xf32>
  return %1 : tensor<?x?x3xf32>
}

// OUTPUT:
module {
  memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>
  memref.global constant @outside : memref<2xi32>
  func.func @load(%arg0: index) -> (i32, i32) {
    %0 = memref.get_global @table : memref<2xi32>
    %1 = memref.load %0[%arg0] : memref<2xi32>
    %2 = memref.get_global @outside : memref<2xi32>
    %3 = memref.load %2[%arg0] : memref<2xi32>
    return %1, %3 : i32, i32
  }
  func.func @extract_strided_metadata(%arg0: memref<?xf32, strided<[2], offset: ?>>) -> (memref<f32>, index, index, index) {
    %c2 = arith.constant 2 : index
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32, strided<[2], offset: ?>> -> memref<f32>, index, index, index
    return %base_buffer, %offset, %sizes, %c2 : memref<f32>, index, index, index
  }
  func.func @copy(%arg0: index, %arg1: memref<?xf32>) {
    %alloc = memref.alloc(%arg0) : memref<?xf32>
    memref.copy %alloc, %arg1 : memref<?xf32> to memref<?xf32>
    memref.alloca_scope  {
      %alloca = memref.alloca(%arg0) : memref<?xf32>
      memref.copy %alloca, %arg1 : memref<?xf32> to memref<?xf32>
    }
    vector.print %arg0 : index
    return
  }
  func.func @collapse_shape(%arg0: memref<2x2x2xf32, strided<[8, 4, 2]>>) -> memref<8xf32, strided<[2]>> {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<2x2x2xf32, strided<[8, 4, 2]>> into memref<4x2xf32, strided<[4, 2]>>
    %collapse_shape_0 = memref.collapse_shape %collapse_shape [[0, 1]] : memref<4x2xf32, strided<[4, 2]>> into memref<8xf32, strided<[2]>>
    return %collapse_shape_0 : memref<8xf32, strided<[2]>>
  }
  func.func @collapse_shape_2(%arg0: memref<2x2x2xf32>) -> memref<8xf32> {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<2x2x2xf32> into memref<8xf32>
    return %collapse_shape : memref<8xf32>
  }
  func.func @collapse_shape_3(%arg0: tensor<6x20xf32>) -> tensor<2x60xf32> {
    %expanded = tensor.expand_shape %arg0 [[0, 1], [2, 3]] output_shape [2, 3, 4, 5] : tensor<6x20xf32> into tensor<2x3x4x5xf32>
    %collapsed = tensor.collapse_shape %expanded [[0], [1, 2, 3]] : tensor<2x3x4x5xf32> into tensor<2x60xf32>
    return %collapsed : tensor<2x60xf32>
  }
  func.func @expand_shape(%arg0: tensor<2x6xf32>) -> tensor<3x4xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
    return %expanded : tensor<3x4xf32>
  }
  func.func @expand_shape_2(%arg0: tensor<2x6x5xf32>) -> tensor<2x2x3x5xf32> {
    %expanded = tensor.expand_shape %arg0 [[0], [1, 2], [3]] output_shape [2, 2, 3, 5] : tensor<2x6x5xf32> into tensor<2x2x3x5xf32>
    return %expanded : tensor<2x2x3x5xf32>
  }
  func.func @collapse_shape_4(%arg0: memref<2x2xf32, strided<[4, 1]>>) -> memref<4xf32, strided<[1]>> {
    %cast = memref.cast %arg0 : memref<2x2xf32, strided<[4, 1]>> to memref<2x2xf32, strided<[?, 1]>>
    %collapse_shape = memref.collapse_shape %cast [[0, 1]] : memref<2x2xf32, strided<[?, 1]>> into memref<4xf32, strided<[1]>>
    return %collapse_shape : memref<4xf32, strided<[1]>>
  }
  func.func @expand_shape_3(%arg0: tensor<5xf32>) -> tensor<?x2xf32> {
    %c3 = arith.constant 3 : index
    %cast = tensor.cast %arg0 : tensor<5xf32> to tensor<?xf32>
    %expanded = tensor.expand_shape %cast [[0, 1]] output_shape [%c3, 2] : tensor<?xf32> into tensor<?x2xf32>
    return %expanded : tensor<?x2xf32>
  }
  func.func @subview(%arg0: memref<?xf32>, %arg1: index) -> (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>) {
    %c0 = arith.constant 0 : index
    %c-1 = arith.constant -1 : index
    %subview = memref.subview %arg0[1] [%arg1] [%arg1] : memref<?xf32> to memref<?xf32, strided<[?], offset: 1>>
    %cast = memref.cast %subview : memref<?xf32, strided<[?], offset: 1>> to memref<?xf32, strided<[?], offset: ?>>
    %subview_0 = memref.subview %arg0[%arg1] [%arg1] [2] : memref<?xf32> to memref<?xf32, strided<[2], offset: ?>>
    %cast_1 = memref.cast %subview_0 : memref<?xf32, strided<[2], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
    %subview_2 = memref.subview %arg0[1] [%arg1] [%c0] : memref<?xf32> to memref<?xf32, strided<[?], offset: 1>>
    %cast_3 = memref.cast %subview_2 : memref<?xf32, strided<[?], offset: 1>> to memref<?xf32, strided<[?], offset: ?>>
    %subview_4 = memref.subview %arg0[%arg1] [2] [%c0] : memref<?xf32> to memref<2xf32, strided<[?], offset: ?>>
    %cast_5 = memref.cast %subview_4 : memref<2xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
    %subview_6 = memref.subview %arg0[%c-1] [%arg1] [%c0] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    return %cast, %cast_1, %cast_3, %cast_5, %subview_6 : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>
  }
  func.func @expand_shape_4(%arg0: memref<4x?xf32>, %arg1: index) -> memref<?x2x?xf32> {
    %cast = memref.cast %arg0 : memref<4x?xf32> to memref<?x?xf32>
    %expand_shape = memref.expand_shape %cast [[0, 1], [2]] output_shape [%arg1, 2, %arg1] : memref<?x?xf32> into memref<?x2x?xf32>
    return %expand_shape : memref<?x2x?xf32>
  }
  func.func private @use(memref<4xf32>)
  func.func @call(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c0 to %arg0 step %c1 {
      memref.alloca_scope  {
        %alloca = memref.alloca() : memref<4xf32>
        func.call @use(%alloca) : (memref<4xf32>) -> ()
      }
      vector.print %arg1 : index
    }
    return
  }
  func.func @expand_shape_5(%arg0: tensor<?x6xf32>, %arg1: index, %arg2: index) -> tensor<?x?x3xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
    %expanded = tensor.expand_shape %collapsed [[0, 1, 2]] output_shape [%arg1, %arg2, 3] : tensor<?xf32> into tensor<?x?x3xf32>
    return %expanded : tensor<?x?x3xf32>
  }
}
