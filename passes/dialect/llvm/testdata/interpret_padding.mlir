// RUN: run --engine=interp
// A load of the whole room of an i24 finds the number, whatever its padding holds.
llvm.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %x = llvm.mlir.constant(70000 : i24) : i24
  %cell = llvm.alloca %one x i24 : (i64) -> !llvm.ptr
  llvm.store %x, %cell : i24, !llvm.ptr
  %room = llvm.load %cell : !llvm.ptr -> i32
  %back = llvm.trunc %room : i32 to i24
  vector.print %back : i24
  llvm.return
}
// OUTPUT:
70000
