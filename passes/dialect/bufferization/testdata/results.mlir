// RUN: opt --eliminate-empty-tensors --empty-tensor-to-alloc-tensor --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --cse --canonicalize --drop-equivalent-buffer-results --buffer-results-to-out-params=hoist-static-allocs
// The slice is filled where it belongs, and neither result is returned.
func.func private @f(%t: tensor<8xf32>, %v: f32) -> (tensor<8xf32>, tensor<2xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %0 = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.insert_slice %0 into %t[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %2 = tensor.from_elements %v, %v : tensor<2xf32>
  return %1, %2 : tensor<8xf32>, tensor<2xf32>
}
func.func @caller(%t: tensor<8xf32>, %v: f32) -> tensor<2xf32> {
  %0:2 = call @f(%t, %v) : (tensor<8xf32>, f32) -> (tensor<8xf32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}
// OUTPUT:
module {
  func.func private @f(%arg0: memref<8xf32>, %arg1: f32, %arg2: memref<2xf32>) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
    linalg.fill ins(%arg1 : f32) outs(%subview : memref<4xf32, strided<[1], offset: 2>>)
    memref.store %arg1, %arg2[%c0] : memref<2xf32>
    memref.store %arg1, %arg2[%c1] : memref<2xf32>
    return
  }
  func.func @caller(%arg0: memref<8xf32>, %arg1: f32) -> memref<2xf32> {
    %alloc = memref.alloc() : memref<2xf32>
    call @f(%arg0, %arg1, %alloc) : (memref<8xf32>, f32, memref<2xf32>) -> ()
    return %alloc : memref<2xf32>
  }
}
