// RUN: opt --allow-unregistered-dialect --buffer-loop-hoisting --promote-buffers-to-stack
// Only the last buffer of each function has uses that are all known, so only it may move.
func.func private @hand_on(%m: memref<2xi8>) {
  "elsewhere.keep"(%m) : (memref<2xi8>) -> ()
  return
}
func.func @loop(%cells: memref<4xmemref<2xi8>>, %addresses: memref<4xindex>, %v: i8) {
  affine.for %i = 0 to 4 {
    %stored = memref.alloc() : memref<2xi8>
    affine.store %stored, %cells[%i] : memref<4xmemref<2xi8>>
    %addressed = memref.alloc() : memref<2xi8>
    %address = memref.extract_aligned_pointer_as_index %addressed : memref<2xi8> -> index
    affine.store %address, %addresses[%i] : memref<4xindex>
    %unknown = memref.alloc() : memref<2xi8>
    "elsewhere.keep"(%unknown) : (memref<2xi8>) -> ()
    %handed = memref.alloc() : memref<2xi8>
    func.call @hand_on(%handed) : (memref<2xi8>) -> ()
    %local = memref.alloc() : memref<3xi8>
    affine.store %v, %local[0] : memref<3xi8>
  }
  return
}
func.func @tensors(%i: index) -> (tensor<2xi8>, i8) {
  %returned = memref.alloc() : memref<2xi8>
  %t = bufferization.to_tensor %returned restrict : memref<2xi8> to tensor<2xi8>
  %local = memref.alloc() : memref<3xi8>
  %u = bufferization.to_tensor %local restrict : memref<3xi8> to tensor<3xi8>
  %x = tensor.extract %u[%i] : tensor<3xi8>
  return %t, %x : tensor<2xi8>, i8
}
// OUTPUT:
module {
  func.func private @hand_on(%arg0: memref<2xi8>) {
    "elsewhere.keep"(%arg0) : (memref<2xi8>) -> ()
    return
  }
  func.func @loop(%arg0: memref<4xmemref<2xi8>>, %arg1: memref<4xindex>, %arg2: i8) {
    %alloca = memref.alloca() : memref<3xi8>
    affine.for %arg3 = 0 to 4 {
      %alloc = memref.alloc() : memref<2xi8>
      affine.store %alloc, %arg0[%arg3] : memref<4xmemref<2xi8>>
      %alloc_0 = memref.alloc() : memref<2xi8>
      %intptr = memref.extract_aligned_pointer_as_index %alloc_0 : memref<2xi8> -> index
      affine.store %intptr, %arg1[%arg3] : memref<4xindex>
      %alloc_1 = memref.alloc() : memref<2xi8>
      "elsewhere.keep"(%alloc_1) : (memref<2xi8>) -> ()
      %alloc_2 = memref.alloc() : memref<2xi8>
      func.call @hand_on(%alloc_2) : (memref<2xi8>) -> ()
      affine.store %arg2, %alloca[0] : memref<3xi8>
    }
    return
  }
  func.func @tensors(%arg0: index) -> (tensor<2xi8>, i8) {
    %alloc = memref.alloc() : memref<2xi8>
    %0 = bufferization.to_tensor %alloc restrict : memref<2xi8> to tensor<2xi8>
    %alloca = memref.alloca() : memref<3xi8>
    %1 = bufferization.to_tensor %alloca restrict : memref<3xi8> to tensor<3xi8>
    %extracted = tensor.extract %1[%arg0] : tensor<3xi8>
    return %0, %extracted : tensor<2xi8>, i8
  }
}
