// fold: bufferization.to_buffer
//
// The buffer of a tensor that came from a buffer is that one, if the types agree.

func.func @there_and_back(%buffer: memref<4xf32>)
    -> (memref<4xf32>, memref<4xf32, strided<[?]>>) {
  %tensor = bufferization.to_tensor %buffer restrict : memref<4xf32> to tensor<4xf32>
  %same = bufferization.to_buffer %tensor : tensor<4xf32> to memref<4xf32>
  %stays = bufferization.to_buffer %tensor : tensor<4xf32> to memref<4xf32, strided<[?]>>
  return %same, %stays : memref<4xf32>, memref<4xf32, strided<[?]>>
}

// OUTPUT:
func.func @there_and_back(%arg0: memref<4xf32>) -> (memref<4xf32>, memref<4xf32, strided<[?]>>) {
  %0 = bufferization.to_tensor %arg0 restrict : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32, strided<[?]>>
  return %arg0, %1 : memref<4xf32>, memref<4xf32, strided<[?]>>
}

// -----
// fold: bufferization.to_tensor
//
// The tensor comes back only if no op between the two could have written to the buffer.

func.func @there_and_back(%tensor: tensor<4xf32>, %x: f32, %i: index)
    -> (tensor<4xf32>, tensor<4xf32>) {
  %buffer = bufferization.to_buffer %tensor : tensor<4xf32> to memref<4xf32>
  %same = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %changed = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  return %same, %changed : tensor<4xf32>, tensor<4xf32>
}

// OUTPUT:
func.func @there_and_back(%arg0: tensor<4xf32>, %arg1: f32, %arg2: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
  memref.store %arg1, %0[%arg2] : memref<4xf32>
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  return %arg0, %1 : tensor<4xf32>, tensor<4xf32>
}

// -----
// fold: bufferization.clone
//
// The clone is made from the buffer that was cast.

func.func @clone_of_cast(%buffer: memref<4xf32>) -> memref<?xf32> {
  %dynamic = memref.cast %buffer : memref<4xf32> to memref<?xf32>
  %copy = bufferization.clone %dynamic : memref<?xf32> to memref<?xf32>
  return %copy : memref<?xf32>
}

// OUTPUT:
func.func @clone_of_cast(%arg0: memref<4xf32>) -> memref<?xf32> {
  %0 = bufferization.clone %arg0 : memref<4xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}
