// RUN: run --inline --shared-libs=/opt/lib/libmlir_c_runner_utils.so

// A private global needs no initial value.
memref.global "private" @kept : memref<i64>

func.func private @clear(%p: !llvm.ptr {llvm.byval = i64}) {
  %zero = llvm.mlir.constant(0) : i64
  llvm.store %zero, %p : i64, !llvm.ptr
  return
}

func.func @main() -> i64 {
  %one = llvm.mlir.constant(1) : i64
  %p = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.store %one, %p : i64, !llvm.ptr
  call @clear(%p) : (!llvm.ptr) -> ()
  %clear = func.constant @clear : (!llvm.ptr) -> ()
  func.call_indirect %clear(%p) {arg_attrs = [{llvm.byval = i64}]} : (!llvm.ptr) -> ()
  %after = llvm.load %p : !llvm.ptr -> i64
  %kept = memref.get_global @kept : memref<i64>
  memref.store %after, %kept[] : memref<i64>
  %result = memref.load %kept[] : memref<i64>
  return %result : i64
}

// OUTPUT:
1
