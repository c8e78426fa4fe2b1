// RUN: check --affine-loop-unroll=unroll-factor=3 --affine-data-copy-generate='generate-dma=false fast-mem-space=0'
// The bounds that unrolling leaves are estimated to reach below row 0; the copies must not.
#map = affine_map<(d0) -> (d0)>
func.func @kernel(%m: memref<9x9xi32>, %n: index) {
  %one = arith.constant 1 : i32
  affine.for %i = 1 to %n step 2 {
    affine.for %j = #map(%i) to 8 {
      affine.for %k = 1 to #map(%i) step 3 {
        affine.store %one, %m[%k, %i] : memref<9x9xi32>
      }
    }
  }
  return
}
// OUTPUT:
input: runs on 149 inputs
affine-loop-unroll: agrees on 149 inputs
affine-data-copy-generate: agrees on 149 inputs
