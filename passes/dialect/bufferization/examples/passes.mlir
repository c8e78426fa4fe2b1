// pass: --one-shot-bufferize=bufferize-function-boundaries

// The old tensor is read after the write, so the
// write needs a copy.
func.func @swap(%t: tensor<4xf32>, %i: index, %x: f32)
    -> (tensor<4xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %new, %old : tensor<4xf32>, f32
}

// OUTPUT:
func.func @swap(%arg0: memref<4xf32, strided<[?], offset: ?>>, %arg1: index, %arg2: f32) -> (memref<4xf32>, f32) {
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
  memref.copy %arg0, %alloc : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
  memref.store %arg2, %alloc[%arg1] : memref<4xf32>
  %0 = memref.load %arg0[%arg1] : memref<4xf32, strided<[?], offset: ?>>
  %cast = memref.cast %alloc : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  return %alloc, %0 : memref<4xf32>, f32
}

// -----
// pass: --eliminate-empty-tensors
// pass: --empty-tensor-to-alloc-tensor

func.func @fill_part(%t: tensor<8xf32>, %x: f32)
    -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %part = linalg.fill ins(%x : f32)
    outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %part into %t[2] [4] [1]
    : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// OUTPUT:
func.func @fill_part(%arg0: tensor<8xf32>, %arg1: f32) -> tensor<8xf32> {
  %extracted_slice = tensor.extract_slice %arg0[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %0 = tensor.empty() : tensor<4xf32>
  %1 = linalg.fill ins(%arg1 : f32) outs(%extracted_slice : tensor<4xf32>) -> tensor<4xf32>
  %inserted_slice = tensor.insert_slice %1 into %arg0[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
}

// OUTPUT:
func.func @fill_part(%arg0: tensor<8xf32>, %arg1: f32) -> tensor<8xf32> {
  %0 = bufferization.alloc_tensor() : tensor<4xf32>
  %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  %inserted_slice = tensor.insert_slice %1 into %arg0[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
}

// -----
// pass: --buffer-loop-hoisting
// pass: --mark-manual-buffers
// pass: --ownership-based-buffer-deallocation
// pass: --buffer-deallocation-pipeline

func.func @scratch(%m: memref<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %copy = memref.alloc() : memref<4xf32>
    memref.copy %m, %copy
      : memref<4xf32> to memref<4xf32>
  }
  return
}

// OUTPUT:
func.func @scratch(%arg0: memref<4xf32>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<4xf32>
  scf.for %arg2 = %c0 to %arg1 step %c1 {
    memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
  }
  return
}

// OUTPUT:
func.func @scratch(%arg0: memref<4xf32>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %arg1 step %c1 {
    %alloc = memref.alloc() {bufferization.manual_deallocation} : memref<4xf32>
    memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
  }
  return
}

// OUTPUT:
func.func @scratch(%arg0: memref<4xf32>, %arg1: index) {
  %false = arith.constant false
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %arg1 step %c1 {
    %true = arith.constant true
    %alloc = memref.alloc() : memref<4xf32>
    memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
    %base_buffer_0, %offset_1, %sizes_2, %strides_3 = memref.extract_strided_metadata %alloc : memref<4xf32> -> memref<f32>, index, index, index
    bufferization.dealloc (%base_buffer_0 : memref<f32>) if (%true)
  }
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<4xf32> -> memref<f32>, index, index, index
  bufferization.dealloc (%base_buffer : memref<f32>) if (%false)
  return
}

// OUTPUT:
func.func @scratch(%arg0: memref<4xf32>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %arg1 step %c1 {
    %alloc = memref.alloc() : memref<4xf32>
    memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
    memref.dealloc %alloc : memref<4xf32>
  }
  return
}

// -----
// pass: --buffer-hoisting
// pass: --promote-buffers-to-stack

func.func @either(%m: memref<4xf32>, %old: i1)
    -> f32 {
  cf.cond_br %old, ^end(%m : memref<4xf32>), ^new
^new:
  %copy = memref.alloc() : memref<4xf32>
  memref.copy %m, %copy
    : memref<4xf32> to memref<4xf32>
  cf.br ^end(%copy : memref<4xf32>)
^end(%chosen: memref<4xf32>):
  %x = affine.load %chosen[0] : memref<4xf32>
  return %x : f32
}

// OUTPUT:
func.func @either(%arg0: memref<4xf32>, %arg1: i1) -> f32 {
  %alloc = memref.alloc() : memref<4xf32>
  cf.cond_br %arg1, ^bb2(%arg0 : memref<4xf32>), ^bb1
^bb1:  // pred: ^bb0
  memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
  cf.br ^bb2(%alloc : memref<4xf32>)
^bb2(%0: memref<4xf32>):  // 2 preds: ^bb0, ^bb1
  %1 = affine.load %0[0] : memref<4xf32>
  return %1 : f32
}

// OUTPUT:
func.func @either(%arg0: memref<4xf32>, %arg1: i1) -> f32 {
  cf.cond_br %arg1, ^bb2(%arg0 : memref<4xf32>), ^bb1
^bb1:  // pred: ^bb0
  %alloca = memref.alloca() : memref<4xf32>
  memref.copy %arg0, %alloca : memref<4xf32> to memref<4xf32>
  cf.br ^bb2(%alloca : memref<4xf32>)
^bb2(%0: memref<4xf32>):  // 2 preds: ^bb0, ^bb1
  %1 = affine.load %0[0] : memref<4xf32>
  return %1 : f32
}

// -----
// pass: --buffer-results-to-out-params

func.func private @fresh() -> memref<4xf32> {
  %buffer = memref.alloc() : memref<4xf32>
  return %buffer : memref<4xf32>
}

func.func @use(%x: f32) {
  %m = call @fresh() : () -> memref<4xf32>
  affine.store %x, %m[0] : memref<4xf32>
  return
}

// OUTPUT:
func.func private @fresh(%arg0: memref<4xf32>) {
  %alloc = memref.alloc() : memref<4xf32>
  memref.copy %alloc, %arg0 : memref<4xf32> to memref<4xf32>
  return
}
func.func @use(%arg0: f32) {
  %alloc = memref.alloc() : memref<4xf32>
  call @fresh(%alloc) : (memref<4xf32>) -> ()
  affine.store %arg0, %alloc[0] : memref<4xf32>
  return
}

// -----
// pass: --drop-equivalent-buffer-results

!buffer = memref<4xf32>

func.func private @same(%m: !buffer) -> !buffer {
  return %m : !buffer
}

func.func @use(%m: !buffer, %x: f32) {
  %r = call @same(%m) : (!buffer) -> !buffer
  affine.store %x, %r[0] : !buffer
  return
}

// OUTPUT:
func.func private @same(%arg0: memref<4xf32>) {
  return
}
func.func @use(%arg0: memref<4xf32>, %arg1: f32) {
  call @same(%arg0) : (memref<4xf32>) -> ()
  affine.store %arg1, %arg0[0] : memref<4xf32>
  return
}

// -----
// pass: --buffer-deallocation-simplification

!buffer = memref<4xf32>

// The buffer that is kept can't be the one that goes.
func.func @release(%owned: i1) -> (!buffer, i1) {
  %goes = memref.alloc() : !buffer
  %stays = memref.alloc() : !buffer
  memref.copy %goes, %stays : !buffer to !buffer
  %kept = bufferization.dealloc (%goes : !buffer)
    if (%owned) retain (%stays : !buffer)
  return %stays, %kept : !buffer, i1
}

// OUTPUT:
func.func @release(%arg0: i1) -> (memref<4xf32>, i1) {
  %false = arith.constant false
  %alloc = memref.alloc() : memref<4xf32>
  %alloc_0 = memref.alloc() : memref<4xf32>
  memref.copy %alloc, %alloc_0 : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%alloc : memref<4xf32>) if (%arg0)
  return %alloc_0, %false : memref<4xf32>, i1
}

// -----
// pass: --bufferization-lower-deallocations
// pass: --convert-bufferization-to-memref

func.func @release(%m: memref<4xf32>, %owned: i1) {
  %copy = bufferization.clone %m
    : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%copy : memref<4xf32>)
    if (%owned)
  return
}

// OUTPUT:
func.func @release(%arg0: memref<4xf32>, %arg1: i1) {
  %0 = bufferization.clone %arg0 : memref<4xf32> to memref<4xf32>
  scf.if %arg1 {
    memref.dealloc %0 : memref<4xf32>
  }
  return
}

// OUTPUT:
func.func @release(%arg0: memref<4xf32>, %arg1: i1) {
  %alloc = memref.alloc() : memref<4xf32>
  memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
  scf.if %arg1 {
    memref.dealloc %alloc : memref<4xf32>
  }
  return
}
