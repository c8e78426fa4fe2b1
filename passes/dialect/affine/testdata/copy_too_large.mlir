// RUN: opt --affine-data-copy-generate="generate-dma=false fast-mem-space=0" --remarks-filter=copy --verify-diagnostics

// The number of elements that it uses does not fit in 64 bits.
func.func @f(%m: memref<4294967296x4294967296xi8>, %x: i8) {
  affine.for %i = 0 to 4294967296 {
    affine.for %j = 0 to 4294967296 {
      // expected-remark @+1 {{empty, or too large}}
      affine.store %x, %m[%i, %j] : memref<4294967296x4294967296xi8>
    }
  }
  return
}

// OUTPUT:
module {
  func.func @f(%arg0: memref<4294967296x4294967296xi8>, %arg1: i8) {
    affine.for %arg2 = 0 to 4294967296 {
      affine.for %arg3 = 0 to 4294967296 {
        affine.store %arg1, %arg0[%arg2, %arg3] : memref<4294967296x4294967296xi8>
      }
    }
    return
  }
}
