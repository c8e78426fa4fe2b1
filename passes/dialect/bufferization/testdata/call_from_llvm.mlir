// RUN: opt --ownership-based-buffer-deallocation=private-function-dynamic-ownership

// The pass does not rewrite an llvm.func, so a function that one calls must keep its type.
func.func private @make() -> memref<3xi32> {
  %m = memref.alloc() : memref<3xi32>
  return %m : memref<3xi32>
}

llvm.func @main() {
  %m = func.call @make() : () -> memref<3xi32>
  llvm.return
}

// OUTPUT:
module {
  func.func private @make() -> memref<3xi32> {
    %true = arith.constant true
    %alloc = memref.alloc() : memref<3xi32>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %alloc : memref<3xi32> -> memref<i32>, index, index, index
    %0 = bufferization.dealloc (%base_buffer : memref<i32>) if (%true) retain (%alloc : memref<3xi32>)
    return %alloc : memref<3xi32>
  }
  llvm.func @main() {
    %0 = func.call @make() : () -> memref<3xi32>
    llvm.return
  }
}
