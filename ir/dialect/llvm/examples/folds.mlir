// fold: llvm.extractvalue
//
// An extraction skips the insertions of other members, and stops at one that sets all or part of its own.

func.func @inserted(%s: !llvm.struct<(i32, array<2 x i32>)>, %x: i32, %y: i32)
    -> (i32, i32, !llvm.array<2 x i32>) {
  %first = llvm.insertvalue %x, %s[0] : !llvm.struct<(i32, array<2 x i32>)>
  %both = llvm.insertvalue %y, %first[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %is_x = llvm.extractvalue %both[0] : !llvm.struct<(i32, array<2 x i32>)>
  %of_s = llvm.extractvalue %both[1, 1] : !llvm.struct<(i32, array<2 x i32>)>
  %mixed = llvm.extractvalue %both[1] : !llvm.struct<(i32, array<2 x i32>)>
  return %is_x, %of_s, %mixed : i32, i32, !llvm.array<2 x i32>
}

// OUTPUT:
func.func @inserted(%arg0: !llvm.struct<(i32, array<2 x i32>)>, %arg1: i32, %arg2: i32) -> (i32, i32, !llvm.array<2 x i32>) {
  %0 = llvm.insertvalue %arg1, %arg0[0] : !llvm.struct<(i32, array<2 x i32>)> 
  %1 = llvm.insertvalue %arg2, %0[1, 0] : !llvm.struct<(i32, array<2 x i32>)> 
  %2 = llvm.extractvalue %arg0[1, 1] : !llvm.struct<(i32, array<2 x i32>)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(i32, array<2 x i32>)> 
  return %arg1, %2, %3 : i32, i32, !llvm.array<2 x i32>
}

// -----
// fold: llvm.extractvalue
//
// Two extractions are one with a longer position. A member of zero, undef or poison is the same again.

llvm.func @nested(%s: !llvm.struct<(i32, array<2 x i32>)>) -> i32 {
  %array = llvm.extractvalue %s[1] : !llvm.struct<(i32, array<2 x i32>)>
  %element = llvm.extractvalue %array[0] : !llvm.array<2 x i32>
  llvm.return %element : i32
}

func.func @constants() -> (i32, i32) {
  %zeros = llvm.mlir.zero : !llvm.array<2 x i32>
  %zero = llvm.extractvalue %zeros[1] : !llvm.array<2 x i32>
  %poisons = llvm.mlir.poison : !llvm.array<2 x i32>
  %poison = llvm.extractvalue %poisons[1] : !llvm.array<2 x i32>
  return %zero, %poison : i32, i32
}

// OUTPUT:
llvm.func @nested(%arg0: !llvm.struct<(i32, array<2 x i32>)>) -> i32 {
  %0 = llvm.extractvalue %arg0[1, 0] : !llvm.struct<(i32, array<2 x i32>)> 
  llvm.return %0 : i32
}
func.func @constants() -> (i32, i32) {
  %0 = llvm.mlir.zero : i32
  %1 = llvm.mlir.poison : i32
  return %0, %1 : i32, i32
}

// -----
// fold: llvm.getelementptr
//
// A step of zero is the base, and a constant index becomes part of the op unless it is very large.

func.func @steps(%p: !llvm.ptr, %i: i64) -> (!llvm.ptr, !llvm.ptr, !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %three = llvm.mlir.constant(3 : i64) : i64
  %huge = llvm.mlir.constant(4294967296 : i64) : i64
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %near = llvm.getelementptr %p[%i, %three]
      : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<4 x f32>
  %far = llvm.getelementptr %p[%huge] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  return %same, %near, %far : !llvm.ptr, !llvm.ptr, !llvm.ptr
}

// OUTPUT:
func.func @steps(%arg0: !llvm.ptr, %arg1: i64) -> (!llvm.ptr, !llvm.ptr, !llvm.ptr) {
  %0 = llvm.mlir.constant(4294967296 : i64) : i64
  %1 = llvm.getelementptr %arg0[%arg1, 3] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<4 x f32>
  %2 = llvm.getelementptr %arg0[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  return %arg0, %1, %2 : !llvm.ptr, !llvm.ptr, !llvm.ptr
}

// -----
// fold: llvm.bitcast llvm.addrspacecast
//
// A cast to the same type, or back to the first one, goes. A truncation loses bits, so the extension after it stays.

func.func @round_trips(%x: i32, %p: !llvm.ptr) -> (i32, i32, !llvm.ptr, i32) {
  %same = llvm.bitcast %x : i32 to i32
  %float = llvm.bitcast %x : i32 to f32
  %back = llvm.bitcast %float : f32 to i32
  %there = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %here = llvm.addrspacecast %there : !llvm.ptr<1> to !llvm.ptr
  %low = llvm.trunc %x : i32 to i8
  %stays = llvm.zext %low : i8 to i32
  return %same, %back, %here, %stays : i32, i32, !llvm.ptr, i32
}

// OUTPUT:
func.func @round_trips(%arg0: i32, %arg1: !llvm.ptr) -> (i32, i32, !llvm.ptr, i32) {
  %0 = llvm.trunc %arg0 : i32 to i8
  %1 = llvm.zext %0 : i8 to i32
  return %arg0, %arg0, %arg1, %1 : i32, i32, !llvm.ptr, i32
}
