// pattern: size-across-border
//
// A tensor and its buffer have the same sizes, so the conversions are not needed.

func.func @sizes(%from_buffer: memref<?xf32>, %from_tensor: tensor<?xf32>)
    -> (index, index) {
  %c0 = arith.constant 0 : index
  %tensor = bufferization.to_tensor %from_buffer restrict : memref<?xf32> to tensor<?xf32>
  %first = tensor.dim %tensor, %c0 : tensor<?xf32>
  %buffer = bufferization.to_buffer %from_tensor : tensor<?xf32> to memref<?xf32>
  %second = memref.dim %buffer, %c0 : memref<?xf32>
  return %first, %second : index, index
}

// OUTPUT:
func.func @sizes(%arg0: memref<?xf32>, %arg1: tensor<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %dim_0 = tensor.dim %arg1, %c0 : tensor<?xf32>
  return %dim, %dim_0 : index, index
}

// -----
// pattern: load-of-tensor
//
// The first buffer is only read. The second may differ from its tensor by the time of the load.

func.func @loads(%a: tensor<4xf32>, %i: index, %b: tensor<4xf32>, %x: f32, %j: index)
    -> (f32, f32) {
  %read = bufferization.to_buffer %a : tensor<4xf32> to memref<4xf32>
  %known = memref.load %read[%i] : memref<4xf32>
  %written = bufferization.to_buffer %b : tensor<4xf32> to memref<4xf32>
  memref.store %x, %written[%j] : memref<4xf32>
  %stays = memref.load %written[%i] : memref<4xf32>
  return %known, %stays : f32, f32
}

// OUTPUT:
func.func @loads(%arg0: tensor<4xf32>, %arg1: index, %arg2: tensor<4xf32>, %arg3: f32, %arg4: index) -> (f32, f32) {
  %extracted = tensor.extract %arg0[%arg1] : tensor<4xf32>
  %0 = bufferization.to_buffer %arg2 : tensor<4xf32> to memref<4xf32>
  memref.store %arg3, %0[%arg4] : memref<4xf32>
  %1 = memref.load %0[%arg1] : memref<4xf32>
  return %extracted, %1 : f32, f32
}

// -----
// pattern: buffer-of-cast
//
// The buffer gets the static size, and the cast moves after it.

func.func @static_buffer(%tensor: tensor<4xf32>) -> memref<?xf32> {
  %dynamic = tensor.cast %tensor : tensor<4xf32> to tensor<?xf32>
  %buffer = bufferization.to_buffer %dynamic read_only : tensor<?xf32> to memref<?xf32>
  return %buffer : memref<?xf32>
}

// OUTPUT:
func.func @static_buffer(%arg0: tensor<4xf32>) -> memref<?xf32> {
  %0 = bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
  %cast = memref.cast %0 : memref<4xf32> to memref<?xf32>
  return %cast : memref<?xf32>
}

// -----
// pattern: buffer-of-tensor
//
// A cast may forget a layout. Only a copy makes a buffer with an unknown stride contiguous.

func.func @layouts(%contiguous: memref<?xf32>, %strided: memref<?xf32, strided<[?]>>)
    -> (memref<?xf32, strided<[?]>>, memref<?xf32>) {
  %plain = bufferization.to_tensor %contiguous restrict : memref<?xf32> to tensor<?xf32>
  %by_cast = bufferization.to_buffer %plain read_only
    : tensor<?xf32> to memref<?xf32, strided<[?]>>
  %spread = bufferization.to_tensor %strided restrict : memref<?xf32, strided<[?]>>
    to tensor<?xf32>
  %by_copy = bufferization.to_buffer %spread read_only : tensor<?xf32> to memref<?xf32>
  return %by_cast, %by_copy : memref<?xf32, strided<[?]>>, memref<?xf32>
}

// OUTPUT:
func.func @layouts(%arg0: memref<?xf32>, %arg1: memref<?xf32, strided<[?]>>) -> (memref<?xf32, strided<[?]>>, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %cast = memref.cast %arg0 : memref<?xf32> to memref<?xf32, strided<[?]>>
  %dim = memref.dim %arg1, %c0 : memref<?xf32, strided<[?]>>
  %alloc = memref.alloc(%dim) : memref<?xf32>
  memref.copy %arg1, %alloc : memref<?xf32, strided<[?]>> to memref<?xf32>
  return %cast, %alloc : memref<?xf32, strided<[?]>>, memref<?xf32>
}

// -----
// pattern: clone-then-free
//
// A clone takes the place of a source that is freed. If another buffer is freed first, that might be the source.

func.func @handed_over(%x: f32, %i: index) -> memref<4xf32> {
  %source = memref.alloc() : memref<4xf32>
  memref.store %x, %source[%i] : memref<4xf32>
  %copy = bufferization.clone %source : memref<4xf32> to memref<4xf32>
  memref.dealloc %source : memref<4xf32>
  return %copy : memref<4xf32>
}

func.func @other_freed_first(%source: memref<4xf32>, %other: memref<4xf32>, %i: index)
    -> f32 {
  %copy = bufferization.clone %source : memref<4xf32> to memref<4xf32>
  memref.dealloc %other : memref<4xf32>
  %element = memref.load %copy[%i] : memref<4xf32>
  memref.dealloc %copy : memref<4xf32>
  return %element : f32
}

// OUTPUT:
func.func @handed_over(%arg0: f32, %arg1: index) -> memref<4xf32> {
  %alloc = memref.alloc() : memref<4xf32>
  memref.store %arg0, %alloc[%arg1] : memref<4xf32>
  return %alloc : memref<4xf32>
}
func.func @other_freed_first(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: index) -> f32 {
  %0 = bufferization.clone %arg0 : memref<4xf32> to memref<4xf32>
  memref.dealloc %arg1 : memref<4xf32>
  %1 = memref.load %0[%arg2] : memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return %1 : f32
}

// -----
// pattern: lower-clone
// pass: --convert-bufferization-to-memref
//
// A buffer of unknown rank is allocated flat, and then given the shape of its source.

func.func @ranked(%source: memref<?xf32>) -> memref<?xf32> {
  %copy = bufferization.clone %source : memref<?xf32> to memref<?xf32>
  return %copy : memref<?xf32>
}

func.func @unranked(%source: memref<*xf32>) -> memref<*xf32> {
  %copy = bufferization.clone %source : memref<*xf32> to memref<*xf32>
  return %copy : memref<*xf32>
}

// OUTPUT:
func.func @ranked(%arg0: memref<?xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %alloc = memref.alloc(%dim) : memref<?xf32>
  memref.copy %arg0, %alloc : memref<?xf32> to memref<?xf32>
  return %alloc : memref<?xf32>
}
func.func @unranked(%arg0: memref<*xf32>) -> memref<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = memref.rank %arg0 : memref<*xf32>
  %alloca = memref.alloca(%0) : memref<?xindex>
  %1 = scf.for %arg1 = %c0 to %0 step %c1 iter_args(%arg2 = %c1) -> (index) {
    %dim = memref.dim %arg0, %arg1 : memref<*xf32>
    memref.store %dim, %alloca[%arg1] : memref<?xindex>
    %2 = arith.muli %arg2, %dim : index
    scf.yield %2 : index
  }
  %alloc = memref.alloc(%1) : memref<?xf32>
  %reshape = memref.reshape %alloc(%alloca) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  memref.copy %arg0, %reshape : memref<*xf32> to memref<*xf32>
  return %reshape : memref<*xf32>
}

// -----
// pattern: clone-then-free
//
// A clone that is only read and freed can be its source, even if that is a view. In the second function the pattern
// holds back, since both buffers are freed.

func.func @read_only(%source: memref<4xf32>, %i: index) -> f32 {
  %view = memref.cast %source : memref<4xf32> to memref<?xf32>
  %copy = bufferization.clone %view : memref<?xf32> to memref<?xf32>
  %element = memref.load %copy[%i] : memref<?xf32>
  memref.dealloc %copy : memref<?xf32>
  return %element : f32
}

func.func @both_freed(%source: memref<4xf32>, %i: index) -> f32 {
  %copy = bufferization.clone %source : memref<4xf32> to memref<4xf32>
  memref.dealloc %source : memref<4xf32>
  %element = memref.load %copy[%i] : memref<4xf32>
  memref.dealloc %copy : memref<4xf32>
  return %element : f32
}

// OUTPUT:
func.func @read_only(%arg0: memref<4xf32>, %arg1: index) -> f32 {
  %0 = memref.load %arg0[%arg1] : memref<4xf32>
  return %0 : f32
}
func.func @both_freed(%arg0: memref<4xf32>, %arg1: index) -> f32 {
  %0 = bufferization.clone %arg0 : memref<4xf32> to memref<4xf32>
  memref.dealloc %arg0 : memref<4xf32>
  %1 = memref.load %0[%arg1] : memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return %1 : f32
}
