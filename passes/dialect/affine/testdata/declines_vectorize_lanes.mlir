// RUN: opt --affine-super-vectorize=virtual-vector-size=100000000 --remarks-filter=. --verify-diagnostics

func.func @fill(%m: memref<8xf32>, %x: f32) {
  // expected-remark @+1 {{can't vectorize: a vector must have from 1 to 16777216 lanes, so its shape can't be [100000000]}}
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xf32>
  }
  return
}
