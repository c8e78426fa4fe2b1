// RUN: opt --expand-strided-metadata

// A source without strides has no metadata to start from.
func.func @extract_strided_metadata(%m: memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>) -> (memref<f32>, index, index, index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1]
      : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<4xf32> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// Nor has one of unknown rank.
func.func @extract_strided_metadata_2(%m: memref<*xf32>) -> (memref<f32>, index, index, index) {
  %0 = memref.cast %m : memref<*xf32> to memref<?xf32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// A new buffer with a layout is not in row-major order.
func.func @extract_strided_metadata_3() -> memref<f32> {
  %0 = memref.alloc() : memref<4xf32, strided<[2]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0
      : memref<4xf32, strided<[2]>> -> memref<f32>, index, index, index
  return %base : memref<f32>
}

// An assumption changes no metadata, and a cast adds what its type states.
func.func @extract_strided_metadata_4(%m: memref<?xf32, strided<[?]>>) -> (memref<f32>, index, index, index) {
  %0 = memref.assume_alignment %m, 16 : memref<?xf32, strided<[?]>>
  %1 = memref.cast %0 : memref<?xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %1
      : memref<4xf32, strided<[?]>> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// Another memory space has other addresses.
func.func @extract_aligned_pointer_as_index(%m: memref<4xf32>) -> index {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %1 = memref.extract_aligned_pointer_as_index %0 : memref<4xf32, 1> -> index
  return %1 : index
}

// A reinterpretation of a buffer of unknown rank stays.
func.func @extract_strided_metadata_5(%m: memref<*xf32>) -> (memref<f32>, index, index, index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<4xf32> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 mod 2)>
module {
  func.func @extract_strided_metadata(%arg0: memref<4xf32, #map>) -> (memref<f32>, index, index, index) {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<4xf32, #map> to memref<4xf32>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %reinterpret_cast : memref<4xf32> -> memref<f32>, index, index, index
    return %base_buffer, %offset, %sizes, %strides : memref<f32>, index, index, index
  }
  func.func @extract_strided_metadata_2(%arg0: memref<*xf32>) -> (memref<f32>, index, index, index) {
    %cast = memref.cast %arg0 : memref<*xf32> to memref<?xf32, strided<[?], offset: ?>>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %cast : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
    return %base_buffer, %offset, %sizes, %strides : memref<f32>, index, index, index
  }
  func.func @extract_strided_metadata_3() -> memref<f32> {
    %alloc = memref.alloc() : memref<4xf32, strided<[2]>>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %alloc : memref<4xf32, strided<[2]>> -> memref<f32>, index, index, index
    return %base_buffer : memref<f32>
  }
  func.func @extract_strided_metadata_4(%arg0: memref<?xf32, strided<[?]>>) -> (memref<f32>, index, index, index) {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32, strided<[?]>> -> memref<f32>, index, index, index
    return %base_buffer, %c0, %c4, %strides : memref<f32>, index, index, index
  }
  func.func @extract_aligned_pointer_as_index(%arg0: memref<4xf32>) -> index {
    %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 1>
    %intptr = memref.extract_aligned_pointer_as_index %memspacecast : memref<4xf32, 1> -> index
    return %intptr : index
  }
  func.func @extract_strided_metadata_5(%arg0: memref<*xf32>) -> (memref<f32>, index, index, index) {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %reinterpret_cast : memref<4xf32> -> memref<f32>, index, index, index
    return %base_buffer, %offset, %sizes, %strides : memref<f32>, index, index, index
  }
}
