// RUN: opt
func.func @f(%m: memref<?xf32>, %owned: i1) -> i1 {
  %0 = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) {memory_space = 1} : tensor<?xf32>
  bufferization.materialize_in_destination %1 in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
  %3 = bufferization.clone %2 : memref<?xf32> to memref<?xf32>
  %4 = bufferization.dealloc (%3 : memref<?xf32>) if (%owned) retain (%m : memref<?xf32>)
  return %4 : i1
}
// OUTPUT:
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: i1) -> i1 {
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<?xf32> to tensor<?xf32>
    %1 = bufferization.alloc_tensor() copy(%0) {memory_space = 1 : i64} : tensor<?xf32>
    bufferization.materialize_in_destination %1 in writable %arg0 : (tensor<?xf32>, memref<?xf32>) -> ()
    %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
    %3 = bufferization.clone %2 : memref<?xf32> to memref<?xf32>
    %4 = bufferization.dealloc (%3 : memref<?xf32>) if (%arg1) retain (%arg0 : memref<?xf32>)
    return %4 : i1
  }
}
