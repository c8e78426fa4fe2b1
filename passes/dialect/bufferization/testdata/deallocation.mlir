// RUN: opt --buffer-deallocation-pipeline
func.func private @use(memref<2xf32>)
// The buffer is freed only on the path that allocated it.
func.func @either(%c: i1, %given: memref<2xf32>) {
  %0 = scf.if %c -> memref<2xf32> {
    %fresh = memref.alloc() : memref<2xf32>
    scf.yield %fresh : memref<2xf32>
  } else {
    scf.yield %given : memref<2xf32>
  }
  call @use(%0) : (memref<2xf32>) -> ()
  return
}
// The caller owns what is returned, so an argument is cloned.
func.func @identity(%given: memref<2xf32>) -> memref<2xf32> {
  return %given : memref<2xf32>
}
// OUTPUT:
module {
  func.func private @use(memref<2xf32>)
  func.func @either(%arg0: i1, %arg1: memref<2xf32>) {
    %0 = scf.if %arg0 -> (memref<2xf32>) {
      %alloc = memref.alloc() : memref<2xf32>
      scf.yield %alloc : memref<2xf32>
    } else {
      scf.yield %arg1 : memref<2xf32>
    }
    call @use(%0) : (memref<2xf32>) -> ()
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %0 : memref<2xf32> -> memref<f32>, index, index, index
    scf.if %arg0 {
      memref.dealloc %base_buffer : memref<f32>
    }
    return
  }
  func.func @identity(%arg0: memref<2xf32>) -> memref<2xf32> {
    %0 = bufferization.clone %arg0 : memref<2xf32> to memref<2xf32>
    return %0 : memref<2xf32>
  }
}
