// RUN: opt --finalize-memref-to-llvm=use-aligned-alloc

// LLVM has no global with a layout.
"memref.global"() <{sym_name = "g", type = memref<2xf32, strided<[2]>>, initial_value}> : () -> ()
func.func @get_global() -> memref<2xf32, strided<[2]>> {
  %0 = memref.get_global @g : memref<2xf32, strided<[2]>>
  return %0 : memref<2xf32, strided<[2]>>
}

// The rank of a ranked buffer is a constant, and one buffer is distinct from no other.
func.func @distinct_objects(%m: memref<4xf32>) -> (index, memref<4xf32>) {
  %0 = memref.rank %m : memref<4xf32>
  %1 = memref.distinct_objects %m : memref<4xf32>
  return %0, %1 : index, memref<4xf32>
}

// Sizes after a dynamic one are multiplied at run time, and a multiple of the alignment is not rounded up.
func.func @alloc(%n: index) -> memref<2x?x4xf32> {
  %0 = memref.alloc(%n) : memref<2x?x4xf32>
  return %0 : memref<2x?x4xf32>
}

// OUTPUT:
module {
  llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr
  memref.global @g : memref<2xf32, strided<[2]>> = uninitialized
  func.func @get_global() -> memref<2xf32, strided<[2]>> {
    %0 = memref.get_global @g : memref<2xf32, strided<[2]>>
    return %0 : memref<2xf32, strided<[2]>>
  }
  func.func @distinct_objects(%arg0: memref<4xf32>) -> (index, memref<4xf32>) {
    %0 = llvm.mlir.constant(1 : index) : i64
    %1 = builtin.unrealized_conversion_cast %0 : i64 to index
    return %1, %arg0 : index, memref<4xf32>
  }
  func.func @alloc(%arg0: index) -> memref<2x?x4xf32> {
    %0 = builtin.unrealized_conversion_cast %arg0 : index to i64
    %1 = llvm.mlir.constant(2 : index) : i64
    %2 = llvm.mlir.constant(4 : index) : i64
    %3 = llvm.mlir.constant(1 : index) : i64
    %4 = llvm.mul %2, %0 : i64
    %5 = llvm.mul %4, %1 : i64
    %6 = llvm.mlir.zero : !llvm.ptr
    %7 = llvm.getelementptr %6[%5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %8 = llvm.ptrtoint %7 : !llvm.ptr to i64
    %9 = llvm.mlir.constant(16 : index) : i64
    %10 = llvm.call @aligned_alloc(%9, %8) : (i64, i64) -> !llvm.ptr
    %11 = llvm.mlir.constant(0 : index) : i64
    %12 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)>
    %13 = llvm.insertvalue %10, %12[0] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %14 = llvm.insertvalue %10, %13[1] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %15 = llvm.insertvalue %11, %14[2] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %16 = llvm.insertvalue %1, %15[3, 0] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %17 = llvm.insertvalue %0, %16[3, 1] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %18 = llvm.insertvalue %2, %17[3, 2] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %19 = llvm.insertvalue %4, %18[4, 0] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %20 = llvm.insertvalue %2, %19[4, 1] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %21 = llvm.insertvalue %3, %20[4, 2] : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> 
    %22 = builtin.unrealized_conversion_cast %21 : !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)> to memref<2x?x4xf32>
    return %22 : memref<2x?x4xf32>
  }
}
