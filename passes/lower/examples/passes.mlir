// pass: --convert-arith-to-llvm
// pass: --convert-cf-to-llvm
// pass: --convert-func-to-llvm
// pass: --finalize-memref-to-llvm
// pass: --convert-to-llvm
// pass: --llvm-request-c-wrappers

func.func @get(%m: memref<8xf32>, %i: index) -> f32 {
  %c8 = arith.constant 8 : index
  %inside = arith.cmpi ult, %i, %c8 : index
  cf.cond_br %inside, ^load, ^outside
^load:
  %x = memref.load %m[%i] : memref<8xf32>
  return %x : f32
^outside:
  %zero = arith.constant 0.0 : f32
  return %zero : f32
}

// OUTPUT:
func.func @get(%arg0: memref<8xf32>, %arg1: index) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = llvm.mlir.constant(8 : index) : i64
  %2 = llvm.icmp "ult" %0, %1 : i64
  cf.cond_br %2, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %3 = memref.load %arg0[%arg1] : memref<8xf32>
  return %3 : f32
^bb2:  // pred: ^bb0
  %4 = llvm.mlir.constant(0.000000e+00 : f32) : f32
  return %4 : f32
}

// OUTPUT:
func.func @get(%arg0: memref<8xf32>, %arg1: index) -> f32 {
  %c8 = arith.constant 8 : index
  %0 = arith.cmpi ult, %arg1, %c8 : index
  llvm.cond_br %0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %1 = memref.load %arg0[%arg1] : memref<8xf32>
  return %1 : f32
^bb2:  // pred: ^bb0
  %cst = arith.constant 0.000000e+00 : f32
  return %cst : f32
}

// OUTPUT:
llvm.func @get(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg5 : i64 to index
  %1 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.insertvalue %arg0, %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.insertvalue %arg1, %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.insertvalue %arg2, %3[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %5 = llvm.insertvalue %arg3, %4[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %6 = llvm.insertvalue %arg4, %5[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = builtin.unrealized_conversion_cast %6 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<8xf32>
  %c8 = arith.constant 8 : index
  %8 = arith.cmpi ult, %0, %c8 : index
  cf.cond_br %8, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %9 = memref.load %7[%0] : memref<8xf32>
  llvm.return %9 : f32
^bb2:  // pred: ^bb0
  %cst = arith.constant 0.000000e+00 : f32
  llvm.return %cst : f32
}

// OUTPUT:
func.func @get(%arg0: memref<8xf32>, %arg1: index) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %c8 = arith.constant 8 : index
  %2 = arith.cmpi ult, %arg1, %c8 : index
  cf.cond_br %2, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr inbounds|nuw %3[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = llvm.load %4 : !llvm.ptr -> f32
  return %5 : f32
^bb2:  // pred: ^bb0
  %cst = arith.constant 0.000000e+00 : f32
  return %cst : f32
}

// OUTPUT:
llvm.func @get(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64) -> f32 {
  %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.insertvalue %arg2, %2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.insertvalue %arg3, %3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %5 = llvm.insertvalue %arg4, %4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %6 = llvm.mlir.constant(8 : index) : i64
  %7 = llvm.icmp "ult" %arg5, %6 : i64
  llvm.cond_br %7, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %8 = llvm.extractvalue %5[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %9 = llvm.getelementptr inbounds|nuw %8[%arg5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %10 = llvm.load %9 : !llvm.ptr -> f32
  llvm.return %10 : f32
^bb2:  // pred: ^bb0
  %11 = llvm.mlir.constant(0.000000e+00 : f32) : f32
  llvm.return %11 : f32
}

// OUTPUT:
func.func @get(%arg0: memref<8xf32>, %arg1: index) -> f32 attributes {llvm.emit_c_interface} {
  %c8 = arith.constant 8 : index
  %0 = arith.cmpi ult, %arg1, %c8 : index
  cf.cond_br %0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %1 = memref.load %arg0[%arg1] : memref<8xf32>
  return %1 : f32
^bb2:  // pred: ^bb0
  %cst = arith.constant 0.000000e+00 : f32
  return %cst : f32
}

// -----
// pass: --reconcile-unrealized-casts

func.func @there_and_back(%x: i64) -> i64 {
  %there = builtin.unrealized_conversion_cast %x
    : i64 to index
  %back = builtin.unrealized_conversion_cast %there
    : index to i64
  return %back : i64
}

// OUTPUT:
func.func @there_and_back(%arg0: i64) -> i64 {
  return %arg0 : i64
}
