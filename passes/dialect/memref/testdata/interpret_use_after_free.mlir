// RUN: run --engine=interp
func.func @main() {
  %buffer = memref.alloc() : memref<i32>
  memref.dealloc %buffer : memref<i32>
  %x = memref.load %buffer[] : memref<i32>
  return
}
// OUTPUT:
<stdin>:5:8: error: 'memref.load' op reads the buffer from line 3 after 'memref.dealloc' on line 4 freed it
  %x = memref.load %buffer[] : memref<i32>
       ^
exit status 1
