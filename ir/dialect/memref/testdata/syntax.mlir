// RUN: opt
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized
func.func @views(%m: memref<8x?xf32>, %bytes: memref<64xi8>, %shape: memref<1xindex>, %i: index) {
  %0 = memref.subview %m[1, %i] [1, 4] [1, 2] : memref<8x?xf32> to memref<4xf32, strided<[2], offset: ?>>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[2], offset: ?>> into memref<2x2xf32, strided<[4, 2], offset: ?>>
  %2 = memref.collapse_shape %m [[0, 1]] : memref<8x?xf32> into memref<?xf32>
  %3 = memref.transpose %m (i, j) -> (j, i) : memref<8x?xf32> to memref<?x8xf32, strided<[1, ?]>>
  %4 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xf32>
  %5 = memref.reshape %m(%shape) : (memref<8x?xf32>, memref<1xindex>) -> memref<?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<8x?xf32> -> memref<f32>, index, index, index, index, index
  %6 = memref.reinterpret_cast %base to offset: [%offset], sizes: [3], strides: [1] : memref<f32> to memref<3xf32, strided<[1], offset: ?>>
  return
}
func.func @accesses(%m: memref<4xi32>, %tag: memref<1xi32>, %i: index, %v: i32) -> i32 {
  memref.prefetch %m[%i], read, locality<2>, data : memref<4xi32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i] : memref<4xi32>, memref<4xi32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  %0 = memref.atomic_rmw maxs %v, %m[%i] : (i32, memref<4xi32>) -> i32
  %1 = memref.alloca_scope -> i32 {
    %2 = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
    ^bb0(%old: i32):
      memref.atomic_yield %0 : i32
    }
    memref.alloca_scope.return %2 : i32
  }
  return %1 : i32
}
// OUTPUT:
module {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
  memref.global @scratch : memref<4xf32> = uninitialized
  func.func @views(%arg0: memref<8x?xf32>, %arg1: memref<64xi8>, %arg2: memref<1xindex>, %arg3: index) {
    %subview = memref.subview %arg0[1, %arg3] [1, 4] [1, 2] : memref<8x?xf32> to memref<4xf32, strided<[2], offset: ?>>
    %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[2], offset: ?>> into memref<2x2xf32, strided<[4, 2], offset: ?>>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<8x?xf32> into memref<?xf32>
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<8x?xf32> to memref<?x8xf32, strided<[1, ?]>>
    %view = memref.view %arg1[%arg3][%arg3] : memref<64xi8> to memref<?xf32>
    %reshape = memref.reshape %arg0(%arg2) : (memref<8x?xf32>, memref<1xindex>) -> memref<?xf32>
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x?xf32> -> memref<f32>, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [3], strides: [1] : memref<f32> to memref<3xf32, strided<[1], offset: ?>>
    return
  }
  func.func @accesses(%arg0: memref<4xi32>, %arg1: memref<1xi32>, %arg2: index, %arg3: i32) -> i32 {
    memref.prefetch %arg0[%arg2], read, locality<2>, data : memref<4xi32>
    memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[%arg2] : memref<4xi32>, memref<4xi32>, memref<1xi32>
    memref.dma_wait %arg1[%arg2], %arg2 : memref<1xi32>
    %0 = memref.atomic_rmw maxs %arg3, %arg0[%arg2] : (i32, memref<4xi32>) -> i32
    %1 = memref.alloca_scope  -> (i32) {
      %2 = memref.generic_atomic_rmw %arg0[%arg2] : memref<4xi32> {
      ^bb0(%arg4: i32):
        memref.atomic_yield %0 : i32
      }
      memref.alloca_scope.return %2 : i32
    }
    return %1 : i32
  }
}
