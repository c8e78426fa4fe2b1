// RUN: run --one-shot-bufferize=copy-before-write

// Without an analysis too, a write to the buffer of a tensor leaves the tensor as it was.
func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %tensor = tensor.from_elements %one : tensor<1xi32>
  %buffer = bufferization.to_buffer %tensor : tensor<1xi32> to memref<1xi32>
  memref.store %two, %buffer[%zero] : memref<1xi32>
  %old = tensor.extract %tensor[%zero] : tensor<1xi32>
  vector.print %old : i32
  return
}

// OUTPUT:
1
