// RUN: opt --one-shot-bufferize --remarks-filter=. --split-input-file --verify-diagnostics
func.func @freed_after_last_use(%m: memref<i32>) -> i32 {
  %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
  %x = tensor.extract %t[] : tensor<i32>
  memref.dealloc %m : memref<i32>
  return %x : i32
}

// -----

func.func @freed_before_use_of_view(%m: memref<4xi32>, %i: index) -> i32 {
  // expected-remark @+1 {{it gets a copy: 'memref.dealloc' on line 15 frees or changes the buffer while the tensor is still in use}}
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %view = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  memref.dealloc %m : memref<4xi32>
  %x = tensor.extract %view[%i] : tensor<?xi32>
  return %x : i32
}

// -----

func.func @unranked(%m: memref<*xi32>) -> tensor<*xi32> {
  // expected-error @+1 {{changes its buffer, but an unranked tensor can't be copied}}
  %t = bufferization.to_tensor %m restrict : memref<*xi32> to tensor<*xi32>
  memref.dealloc %m : memref<*xi32>
  return %t : tensor<*xi32>
}
