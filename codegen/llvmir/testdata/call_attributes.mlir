// RUN: translate --mlir-to-llvmir

// The attributes stay with their arguments, though a buffer becomes three.
func.func @f(%g: (memref<f32>, i8) -> i8, %m: memref<f32>, %x: i8) -> i8 {
  %r = func.call_indirect %g(%m, %x) {arg_attrs = [{}, {llvm.signext}], res_attrs = [{llvm.zeroext}]} : (memref<f32>, i8) -> i8
  return %r : i8
}

// OUTPUT:

define i8 @f(ptr %v0, ptr %v1, ptr %v2, i64 %v3, i8 %v4) {
b0:
  %v5 = insertvalue { ptr, ptr, i64 } poison, ptr %v1, 0
  %v6 = insertvalue { ptr, ptr, i64 } %v5, ptr %v2, 1
  %v7 = insertvalue { ptr, ptr, i64 } %v6, i64 %v3, 2
  %v8 = extractvalue { ptr, ptr, i64 } %v7, 0
  %v9 = extractvalue { ptr, ptr, i64 } %v7, 1
  %v10 = extractvalue { ptr, ptr, i64 } %v7, 2
  %v11 = call zeroext i8 %v0(ptr %v8, ptr %v9, i64 %v10, i8 signext %v4)
  ret i8 %v11
}
