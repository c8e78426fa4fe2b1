// RUN: opt --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize

// A copy on the stack is aligned as one on the heap is.
func.func @f(%m: memref<8xf32>, %x: f32) {
  %part = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  linalg.fill ins(%x : f32) outs(%part : memref<4xf32, strided<[2]>>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %0 = transform.structured.promote %op {use_alloca, alignment = 32} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
module {
  func.func @f(%arg0: memref<8xf32>, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
    %alloca = memref.alloca() {alignment = 32 : i64} : memref<16xi8>
    %view = memref.view %alloca[%c0][] : memref<16xi8> to memref<4xf32>
    linalg.copy ins(%subview : memref<4xf32, strided<[2]>>) outs(%view : memref<4xf32>)
    linalg.fill ins(%arg1 : f32) outs(%view : memref<4xf32>)
    linalg.copy ins(%view : memref<4xf32>) outs(%subview : memref<4xf32, strided<[2]>>)
    return
  }
}
