// RUN: opt --eliminate-empty-tensors --promote-buffers-to-stack --remarks-filter=. --split-input-file --verify-diagnostics
func.func @f(%x: f32, %i: index, %j: index, %whole: tensor<8xf32>) -> tensor<8xf32> {
  // expected-remark @+1 {{it stays: the destination is not known before this tensor is used}}
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %later = arith.addi %i, %j : index
  %updated = tensor.insert_slice %filled into %whole[%later] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %updated : tensor<8xf32>
}

// -----

func.func @f(%x: f32, %m: memref<4xf32>) {
  // expected-remark @+1 {{it stays: without 'restrict'}}
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %filled in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f() -> memref<4xf32> {
  // expected-remark @+1 {{it stays on the heap}}
  %m = memref.alloc() : memref<4xf32>
  return %m : memref<4xf32>
}
