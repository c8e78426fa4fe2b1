// RUN: opt --canonicalize
llvm.func @through_insertions(%a: i32, %b: i32) -> i32 {
  %empty = llvm.mlir.poison : !llvm.struct<(i32, array<2 x i32>)>
  %one = llvm.insertvalue %a, %empty[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %two = llvm.insertvalue %b, %one[1, 1] : !llvm.struct<(i32, array<2 x i32>)>
  %array = llvm.extractvalue %two[1] : !llvm.struct<(i32, array<2 x i32>)>
  %first = llvm.extractvalue %array[0] : !llvm.array<2 x i32>
  llvm.return %first : i32
}
llvm.func @constant_steps(%p: !llvm.ptr) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : index) : i64
  %three = llvm.mlir.constant(3 : i64) : i64
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %later = llvm.getelementptr %same[%three] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.return %later : !llvm.ptr
}
// OUTPUT:
module {
  llvm.func @through_insertions(%arg0: i32, %arg1: i32) -> i32 {
    llvm.return %arg0 : i32
  }
  llvm.func @constant_steps(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.getelementptr %arg0[3] : (!llvm.ptr) -> !llvm.ptr, f32
    llvm.return %0 : !llvm.ptr
  }
}
