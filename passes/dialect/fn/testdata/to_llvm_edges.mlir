// RUN: opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv

// Bare pointers need no twin for C.
func.func @f(%m: memref<4xf32>) attributes {llvm.emit_c_interface} {
  return
}

// A bare pointer says nothing of strides or an offset.
func.func private @strided(memref<4xf32, strided<[?]>>)
func.func private @shifted(memref<4xf32, strided<[1], offset: ?>>)

// OUTPUT:
module {
  llvm.func @f(%arg0: !llvm.ptr) attributes {llvm.emit_c_interface} {
    llvm.return
  }
  func.func private @strided(memref<4xf32, strided<[?]>>)
  func.func private @shifted(memref<4xf32, strided<[1], offset: ?>>)
}
