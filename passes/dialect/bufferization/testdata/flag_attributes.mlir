// RUN: opt --ownership-based-buffer-deallocation=private-function-dynamic-ownership

// The flag that joins the results has no attributes, and the others keep theirs.
func.func private @same(%m: memref<3xi32>) -> (memref<3xi32> {my.note}) {
  return %m : memref<3xi32>
}

// OUTPUT:
module {
  func.func private @same(%arg0: memref<3xi32>) -> (memref<3xi32> {my.note}, i1) {
    %false = arith.constant false
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<3xi32> -> memref<i32>, index, index, index
    %0 = bufferization.dealloc (%base_buffer : memref<i32>) if (%false) retain (%arg0 : memref<3xi32>)
    return %arg0, %0 : memref<3xi32>, i1
  }
}
