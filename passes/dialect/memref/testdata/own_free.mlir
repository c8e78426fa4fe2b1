// RUN: opt --convert-to-llvm

func.func @free(%m: memref<f32>) {
  memref.dealloc %m : memref<f32>
  return
}

// OUTPUT:
<stdin>:3:1: error: 'llvm.func' op is named @free, which the lowered program needs for the library's function: rename it
func.func @free(%m: memref<f32>) {
^
exit status 1
