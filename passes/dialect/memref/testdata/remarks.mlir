// RUN: opt --normalize-memrefs --remarks-filter=. --split-input-file --verify-diagnostics
func.func @f(%a: memref<4xf32, strided<[2]>>, %b: memref<4xf32>) {
  // expected-remark @+1 {{can't normalize the buffers of @f: this op depends on a layout}}
  memref.copy %a, %b : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}
