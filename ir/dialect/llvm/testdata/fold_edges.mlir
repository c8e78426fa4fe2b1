// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// What was inserted is only a part of what is extracted.
func.func @extractvalue(%x: i32, %s: !llvm.struct<(array<2 x i32>)>) -> !llvm.array<2 x i32> {
  %0 = llvm.insertvalue %x, %s[0, 1] : !llvm.struct<(array<2 x i32>)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(array<2 x i32>)>
  return %1 : !llvm.array<2 x i32>
}

// A later index moves the pointer though the first is zero.
func.func @getelementptr(%p: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
  return %0 : !llvm.ptr
}

// An index is written into the op if it fits 29 bits.
func.func @getelementptr_2(%p: !llvm.ptr) -> (!llvm.ptr, !llvm.ptr, !llvm.ptr) {
  %least = llvm.mlir.constant(-268435456 : i64) : i64
  %below = llvm.mlir.constant(-268435457 : i64) : i64
  %above = llvm.mlir.constant(268435456 : i64) : i64
  %0 = llvm.getelementptr %p[%least] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %1 = llvm.getelementptr %p[%below] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %2 = llvm.getelementptr %p[%above] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  return %0, %1, %2 : !llvm.ptr, !llvm.ptr, !llvm.ptr
}

// Only casts that keep every bit cancel.
func.func @bitcast(%x: i64, %y: f64, %p: !llvm.ptr) -> (i64, f64, !llvm.ptr) {
  %0 = llvm.trunc %x : i64 to i32
  %1 = llvm.zext %0 : i32 to i64
  %2 = llvm.fptrunc %y : f64 to f32
  %3 = llvm.fpext %2 : f32 to f64
  %4 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  return %1, %3, %4 : i64, f64, !llvm.ptr
}

// Only a part of what was inserted is extracted.
func.func @extractvalue_2(%x: !llvm.array<2 x struct<(i32)>>, %s: !llvm.struct<(array<2 x struct<(i32)>>)>)
    -> !llvm.array<2 x struct<(i32)>> {
  %0 = llvm.insertvalue %x, %s[0] : !llvm.struct<(array<2 x struct<(i32)>>)>
  %1 = llvm.extractvalue %s[0, 1] : !llvm.struct<(array<2 x struct<(i32)>>)>
  %2 = llvm.insertvalue %1, %0[0, 0] : !llvm.struct<(array<2 x struct<(i32)>>)>
  %3 = llvm.extractvalue %2[0] : !llvm.struct<(array<2 x struct<(i32)>>)>
  return %3 : !llvm.array<2 x struct<(i32)>>
}

// OUTPUT:
module {
  func.func @extractvalue(%arg0: i32, %arg1: !llvm.struct<(array<2 x i32>)>) -> !llvm.array<2 x i32> {
    %0 = llvm.insertvalue %arg0, %arg1[0, 1] : !llvm.struct<(array<2 x i32>)> 
    %1 = llvm.extractvalue %0[0] : !llvm.struct<(array<2 x i32>)> 
    return %1 : !llvm.array<2 x i32>
  }
  func.func @getelementptr(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.getelementptr %arg0[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
    return %0 : !llvm.ptr
  }
  func.func @getelementptr_2(%arg0: !llvm.ptr) -> (!llvm.ptr, !llvm.ptr, !llvm.ptr) {
    %0 = llvm.mlir.constant(-268435457 : i64) : i64
    %1 = llvm.mlir.constant(268435456 : i64) : i64
    %2 = llvm.getelementptr %arg0[-268435456] : (!llvm.ptr) -> !llvm.ptr, i8
    %3 = llvm.getelementptr %arg0[%0] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %4 = llvm.getelementptr %arg0[%1] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    return %2, %3, %4 : !llvm.ptr, !llvm.ptr, !llvm.ptr
  }
  func.func @bitcast(%arg0: i64, %arg1: f64, %arg2: !llvm.ptr) -> (i64, f64, !llvm.ptr) {
    %0 = llvm.trunc %arg0 : i64 to i32
    %1 = llvm.zext %0 : i32 to i64
    %2 = llvm.fptrunc %arg1 : f64 to f32
    %3 = llvm.fpext %2 : f32 to f64
    return %1, %3, %arg2 : i64, f64, !llvm.ptr
  }
  func.func @extractvalue_2(%arg0: !llvm.array<2 x struct<(i32)>>, %arg1: !llvm.struct<(array<2 x struct<(i32)>>)>) -> !llvm.array<2 x struct<(i32)>> {
    %0 = llvm.insertvalue %arg0, %arg1[0] : !llvm.struct<(array<2 x struct<(i32)>>)> 
    %1 = llvm.extractvalue %arg1[0, 1] : !llvm.struct<(array<2 x struct<(i32)>>)> 
    %2 = llvm.insertvalue %1, %0[0, 0] : !llvm.struct<(array<2 x struct<(i32)>>)> 
    %3 = llvm.extractvalue %2[0] : !llvm.struct<(array<2 x struct<(i32)>>)> 
    return %3 : !llvm.array<2 x struct<(i32)>>
  }
}
