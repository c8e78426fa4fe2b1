// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{this slice is a memref<4x4xf32, strided<[8, 1], offset: 9>>}}
  %0 = memref.subview %m[1, 1] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<2x4xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x4xf32, strided<[8, 1]>> into memref<8xf32, strided<[1]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 size, one for each ?}}
  %0 = memref.alloc() : memref<?xf32>
  return
}
