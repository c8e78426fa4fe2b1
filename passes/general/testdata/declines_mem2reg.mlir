// RUN: opt --mem2reg

// The slot is copied as a whole.
func.func @copy(%x: f32, %m: memref<f32>) {
  %0 = memref.alloca() : memref<f32>
  memref.store %x, %0[] : memref<f32>
  memref.copy %0, %m : memref<f32> to memref<f32>
  return
}

// It is loaded as another type than is stored.
func.func @load() -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %0 : i32, !llvm.ptr
  %1 = llvm.load %0 : !llvm.ptr -> i8
  return %1 : i8
}

// It is stored to in another region.
func.func @load_2(%p: i1, %x: f32) -> f32 {
  %0 = memref.alloca() : memref<f32>
  scf.if %p {
    memref.store %x, %0[] : memref<f32>
  }
  %1 = memref.load %0[] : memref<f32>
  return %1 : f32
}

// OUTPUT:
module {
  func.func @copy(%arg0: f32, %arg1: memref<f32>) {
    %alloca = memref.alloca() : memref<f32>
    memref.store %arg0, %alloca[] : memref<f32>
    memref.copy %alloca, %arg1 : memref<f32> to memref<f32>
    return
  }
  func.func @load() -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    llvm.store %0, %1 : i32, !llvm.ptr
    %2 = llvm.load %1 : !llvm.ptr -> i8
    return %2 : i8
  }
  func.func @load_2(%arg0: i1, %arg1: f32) -> f32 {
    %alloca = memref.alloca() : memref<f32>
    scf.if %arg0 {
      memref.store %arg1, %alloca[] : memref<f32>
    }
    %0 = memref.load %alloca[] : memref<f32>
    return %0 : f32
  }
}
