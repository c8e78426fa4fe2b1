// RUN: opt --convert-func-to-llvm
func.func private @from_c(memref<f32>) -> (i32, f32) attributes {llvm.emit_c_interface}
func.func @for_c(%m: memref<*xf32>, %n: index) -> index attributes {llvm.emit_c_interface} {
  return %n : index
}
func.func @bare(%m: memref<4xf32> {llvm.noalias}) attributes {llvm.bareptr} {
  return
}
// OUTPUT:
module {
  llvm.func private @from_c(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> !llvm.struct<(i32, f32)> attributes {llvm.emit_c_interface, sym_visibility = "private"} {
    %0 = llvm.mlir.constant(1 : index) : i64
    %1 = llvm.alloca %0 x !llvm.struct<(i32, f32)> : (i64) -> !llvm.ptr
    %2 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
    %3 = llvm.insertvalue %arg0, %2[0] : !llvm.struct<(ptr, ptr, i64)> 
    %4 = llvm.insertvalue %arg1, %3[1] : !llvm.struct<(ptr, ptr, i64)> 
    %5 = llvm.insertvalue %arg2, %4[2] : !llvm.struct<(ptr, ptr, i64)> 
    %6 = llvm.mlir.constant(1 : index) : i64
    %7 = llvm.alloca %6 x !llvm.struct<(ptr, ptr, i64)> : (i64) -> !llvm.ptr
    llvm.store %5, %7 : !llvm.struct<(ptr, ptr, i64)>, !llvm.ptr
    llvm.call @_mlir_ciface_from_c(%1, %7) : (!llvm.ptr, !llvm.ptr) -> ()
    %8 = llvm.load %1 : !llvm.ptr -> !llvm.struct<(i32, f32)>
    llvm.return %8 : !llvm.struct<(i32, f32)>
  }
  llvm.func @_mlir_ciface_from_c(!llvm.ptr, !llvm.ptr) attributes {llvm.emit_c_interface, sym_visibility = "private"}
  llvm.func @for_c(%arg0: i64, %arg1: !llvm.ptr, %arg2: i64) -> i64 attributes {llvm.emit_c_interface} {
    llvm.return %arg2 : i64
  }
  llvm.func @_mlir_ciface_for_c(%arg0: !llvm.ptr, %arg1: i64) -> i64 attributes {llvm.emit_c_interface} {
    %0 = llvm.load %arg0 : !llvm.ptr -> !llvm.struct<(i64, ptr)>
    %1 = llvm.extractvalue %0[0] : !llvm.struct<(i64, ptr)> 
    %2 = llvm.extractvalue %0[1] : !llvm.struct<(i64, ptr)> 
    %3 = llvm.call @for_c(%1, %2, %arg1) : (i64, !llvm.ptr, i64) -> i64
    llvm.return %3 : i64
  }
  llvm.func @bare(%arg0: !llvm.ptr {llvm.noalias}) attributes {llvm.bareptr} {
    llvm.return
  }
}
