// RUN: run --engine=interp
func.func @main() {
  %buffer = memref.alloca() : memref<i32>
  %x = memref.load %buffer[] : memref<i32>
  %twice = arith.addi %x, %x : i32
  vector.print %twice : i32
  return
}
// OUTPUT:
<stdin>:4:8: error: 'memref.load' op reads memory that was never written, and 'vector.print' on line 6 prints the result
  %x = memref.load %buffer[] : memref<i32>
       ^
<stdin>:6:3: note: the value is observed here
  vector.print %twice : i32
  ^
exit status 1
