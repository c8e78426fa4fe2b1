// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// A cast of a cast starts from the origin, unless the two ends can't be cast.
func.func @cast(%m: memref<4x4xf32>) -> (memref<4x?xf32>, memref<5x?xf32>) {
  %0 = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %1 = memref.cast %0 : memref<?x?xf32> to memref<4x?xf32>
  %2 = memref.cast %0 : memref<?x?xf32> to memref<5x?xf32>
  return %1, %2 : memref<4x?xf32>, memref<5x?xf32>
}

// A load does not see through a cast from an unknown rank.
func.func @load(%m: memref<*xf32>, %i: index) -> f32 {
  %0 = memref.cast %m : memref<*xf32> to memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  return %1 : f32
}

// A view of the same type may still start elsewhere, or skip elements.
func.func @subview(%m: memref<?xf32, strided<[?], offset: ?>>, %i: index, %n: index)
    -> (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>) {
  %0 = memref.subview %m[%i] [%n] [1] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.subview %0[1] [%n] [1] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.subview %0[0] [%n] [2] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return %1, %2 : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>
}

// A reinterpretation does not see through a view that starts elsewhere.
func.func @reinterpret_cast(%m: memref<8xf32>) -> memref<2xf32> {
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %1 = memref.reinterpret_cast %0 to offset: [0], sizes: [2], strides: [1]
      : memref<4xf32, strided<[1], offset: 2>> to memref<2xf32>
  return %1 : memref<2xf32>
}

// A dimension that does not exist has no size to fold to.
func.func @dim(%m: memref<4xf32>) -> index {
  %cm1 = arith.constant -1 : index
  %0 = memref.dim %m, %cm1 : memref<4xf32>
  return %0 : index
}

// A size is read from before a cast that forgets sizes.
func.func @dim_2(%m: memref<4x?xf32>, %i: index) -> index {
  %0 = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %1 = memref.dim %0, %i : memref<?x?xf32>
  return %1 : index
}

// A transpose that keeps the type still moves the elements.
func.func @transpose(%m: memref<?x?xf32, strided<[?, ?]>>) -> memref<?x?xf32, strided<[?, ?]>> {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<?x?xf32, strided<[?, ?]>> to memref<?x?xf32, strided<[?, ?]>>
  return %0 : memref<?x?xf32, strided<[?, ?]>>
}

// The stride or the size is not known to be the source's.
func.func @view(%m: memref<4xf32, strided<[?]>>, %n: index, %bytes: memref<?xi8>)
    -> (memref<4xf32, strided<[?]>>, memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%n]
      : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  %1 = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?xi8>
  return %0, %1 : memref<4xf32, strided<[?]>>, memref<?xi8>
}

// OUTPUT:
module {
  func.func @cast(%arg0: memref<4x4xf32>) -> (memref<4x?xf32>, memref<5x?xf32>) {
    %cast = memref.cast %arg0 : memref<4x4xf32> to memref<?x?xf32>
    %cast_0 = memref.cast %arg0 : memref<4x4xf32> to memref<4x?xf32>
    %cast_1 = memref.cast %cast : memref<?x?xf32> to memref<5x?xf32>
    return %cast_0, %cast_1 : memref<4x?xf32>, memref<5x?xf32>
  }
  func.func @load(%arg0: memref<*xf32>, %arg1: index) -> f32 {
    %cast = memref.cast %arg0 : memref<*xf32> to memref<?xf32>
    %0 = memref.load %cast[%arg1] : memref<?xf32>
    return %0 : f32
  }
  func.func @subview(%arg0: memref<?xf32, strided<[?], offset: ?>>, %arg1: index, %arg2: index) -> (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>) {
    %subview = memref.subview %arg0[%arg1] [%arg2] [1] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
    %subview_0 = memref.subview %subview[1] [%arg2] [1] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
    %subview_1 = memref.subview %subview[0] [%arg2] [2] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
    return %subview_0, %subview_1 : memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>
  }
  func.func @reinterpret_cast(%arg0: memref<8xf32>) -> memref<2xf32> {
    %subview = memref.subview %arg0[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
    %reinterpret_cast = memref.reinterpret_cast %subview to offset: [0], sizes: [2], strides: [1] : memref<4xf32, strided<[1], offset: 2>> to memref<2xf32>
    return %reinterpret_cast : memref<2xf32>
  }
  func.func @dim(%arg0: memref<4xf32>) -> index {
    %c-1 = arith.constant -1 : index
    %dim = memref.dim %arg0, %c-1 : memref<4xf32>
    return %dim : index
  }
  func.func @dim_2(%arg0: memref<4x?xf32>, %arg1: index) -> index {
    %dim = memref.dim %arg0, %arg1 : memref<4x?xf32>
    return %dim : index
  }
  func.func @transpose(%arg0: memref<?x?xf32, strided<[?, ?]>>) -> memref<?x?xf32, strided<[?, ?]>> {
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<?x?xf32, strided<[?, ?]>> to memref<?x?xf32, strided<[?, ?]>>
    return %transpose : memref<?x?xf32, strided<[?, ?]>>
  }
  func.func @view(%arg0: memref<4xf32, strided<[?]>>, %arg1: index, %arg2: memref<?xi8>) -> (memref<4xf32, strided<[?]>>, memref<?xi8>) {
    %c0 = arith.constant 0 : index
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [%arg1] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
    %view = memref.view %arg2[%c0][%arg1] : memref<?xi8> to memref<?xi8>
    return %reinterpret_cast, %view : memref<4xf32, strided<[?]>>, memref<?xi8>
  }
}
