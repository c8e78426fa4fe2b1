// pass: --one-shot-bufferize=bufferize-function-boundaries

// The old tensor is read after the write, so the
// write needs a copy.
func.func @swap(%t: tensor<4xf32>, %i: index, %x: f32)
    -> (tensor<4xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %new, %old : tensor<4xf32>, f32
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
