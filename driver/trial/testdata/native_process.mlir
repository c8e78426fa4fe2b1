// RUN: check
// Native code starts each call with fresh globals, after the constructors, with a clock that stands still.
llvm.mlir.global internal @total(3 : i32) : i32
llvm.mlir.global_ctors ctors = [@setUp], priorities = [0 : i32], data = [#llvm.zero]
llvm.func internal @setUp() {
  %five = llvm.mlir.constant(5 : i32) : i32
  %total = llvm.mlir.addressof @total : !llvm.ptr
  llvm.store %five, %total : i32, !llvm.ptr
  vector.print %five : i32
  llvm.return
}
func.func private @rtclock() -> f64
func.func private @printMemrefF32(memref<*xf32>)
func.func @add(%x: i32, %m: memref<2xf32, strided<[?], offset: ?>>) -> f64 {
  %total = llvm.mlir.addressof @total : !llvm.ptr
  %old = llvm.load %total : !llvm.ptr -> i32
  %new = arith.addi %old, %x : i32
  llvm.store %new, %total : i32, !llvm.ptr
  %any = memref.cast %m : memref<2xf32, strided<[?], offset: ?>> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %now = call @rtclock() : () -> f64
  return %now : f64
}
// OUTPUT:
input: runs on 83 inputs
convert-to-llvm: agrees on 83 inputs
