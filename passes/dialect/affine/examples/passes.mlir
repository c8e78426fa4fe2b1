// pass: --affine-loop-tile=tile-size=16
// pass: --affine-loop-unroll=unroll-factor=2
// pass: --affine-loop-unroll-jam=unroll-jam-factor=2
// pass: --affine-loop-coalescing
// pass: --affine-parallelize
// pass: --affine-super-vectorize=virtual-vector-size=8
// pass: --affine-data-copy-generate=generate-dma=false
// pass: --lower-affine

func.func @square(%m: memref<64x64xf32>) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %x = affine.load %m[%i, %j] : memref<64x64xf32>
      %y = arith.mulf %x, %x : f32
      affine.store %y, %m[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 16)>
func.func @square(%arg0: memref<64x64xf32>) {
  affine.for %arg1 = 0 to 64 step 16 {
    affine.for %arg2 = 0 to 64 step 16 {
      affine.for %arg3 = #map(%arg1) to #map1(%arg1) {
        affine.for %arg4 = #map(%arg2) to #map1(%arg2) {
          %0 = affine.load %arg0[%arg3, %arg4] : memref<64x64xf32>
          %1 = arith.mulf %0, %0 : f32
          affine.store %1, %arg0[%arg3, %arg4] : memref<64x64xf32>
        }
      }
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
func.func @square(%arg0: memref<64x64xf32>) {
  affine.for %arg1 = 0 to 64 {
    affine.for %arg2 = 0 to 64 step 2 {
      %0 = affine.load %arg0[%arg1, %arg2] : memref<64x64xf32>
      %1 = arith.mulf %0, %0 : f32
      affine.store %1, %arg0[%arg1, %arg2] : memref<64x64xf32>
      %2 = affine.apply #map(%arg2)
      %3 = affine.load %arg0[%arg1, %2] : memref<64x64xf32>
      %4 = arith.mulf %3, %3 : f32
      affine.store %4, %arg0[%arg1, %2] : memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
func.func @square(%arg0: memref<64x64xf32>) {
  affine.for %arg1 = 0 to 64 step 2 {
    affine.for %arg2 = 0 to 64 {
      %0 = affine.load %arg0[%arg1, %arg2] : memref<64x64xf32>
      %1 = arith.mulf %0, %0 : f32
      affine.store %1, %arg0[%arg1, %arg2] : memref<64x64xf32>
      %2 = affine.apply #map(%arg1)
      %3 = affine.load %arg0[%2, %arg2] : memref<64x64xf32>
      %4 = arith.mulf %3, %3 : f32
      affine.store %4, %arg0[%2, %arg2] : memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
#map = affine_map<() -> (64)>
#map1 = affine_map<(d0)[s0] -> (d0 * s0)>
#map2 = affine_map<(d0)[s0] -> (d0 mod s0)>
#map3 = affine_map<(d0)[s0] -> (d0 floordiv s0)>
func.func @square(%arg0: memref<64x64xf32>) {
  %0 = affine.apply #map()
  %1 = affine.apply #map()
  %2 = affine.apply #map1(%0)[%1]
  affine.for %arg1 = 0 to %2 {
    %3 = affine.apply #map2(%arg1)[%1]
    %4 = affine.apply #map3(%arg1)[%1]
    %5 = affine.load %arg0[%4, %3] : memref<64x64xf32>
    %6 = arith.mulf %5, %5 : f32
    affine.store %6, %arg0[%4, %3] : memref<64x64xf32>
  }
  return
}

// OUTPUT:
func.func @square(%arg0: memref<64x64xf32>) {
  affine.parallel (%arg1) = (0) to (64) {
    affine.parallel (%arg2) = (0) to (64) {
      %0 = affine.load %arg0[%arg1, %arg2] : memref<64x64xf32>
      %1 = arith.mulf %0, %0 : f32
      affine.store %1, %arg0[%arg1, %arg2] : memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
func.func @square(%arg0: memref<64x64xf32>) {
  affine.for %arg1 = 0 to 64 {
    affine.for %arg2 = 0 to 64 step 8 {
      %0 = ub.poison : f32
      %1 = vector.transfer_read %arg0[%arg1, %arg2], %0 : memref<64x64xf32>, vector<8xf32>
      %2 = arith.mulf %1, %1 : vector<8xf32>
      vector.transfer_write %2, %arg0[%arg1, %arg2] : vector<8xf32>, memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
func.func @square(%arg0: memref<64x64xf32>) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<64x64xf32, 1>
  affine.for %arg1 = 0 to 64 {
    affine.for %arg2 = 0 to 64 {
      %0 = affine.load %arg0[%arg1, %arg2] : memref<64x64xf32>
      affine.store %0, %alloc[%arg1, %arg2] : memref<64x64xf32, 1>
    }
  }
  affine.for %arg1 = 0 to 64 {
    affine.for %arg2 = 0 to 64 {
      %0 = affine.load %alloc[%arg1, %arg2] : memref<64x64xf32, 1>
      %1 = arith.mulf %0, %0 : f32
      affine.store %1, %alloc[%arg1, %arg2] : memref<64x64xf32, 1>
    }
  }
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  affine.for %arg1 = 0 to 64 {
    affine.for %arg2 = 0 to 64 {
      %0 = affine.load %alloc[%arg1, %arg2] : memref<64x64xf32, 1>
      affine.store %0, %arg0[%arg1, %arg2] : memref<64x64xf32>
    }
  }
  memref.dealloc %alloc : memref<64x64xf32, 1>
  return
}

// OUTPUT:
func.func @square(%arg0: memref<64x64xf32>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c1 = arith.constant 1 : index
  scf.for %arg1 = %c0 to %c64 step %c1 {
    %c0_0 = arith.constant 0 : index
    %c64_1 = arith.constant 64 : index
    %c1_2 = arith.constant 1 : index
    scf.for %arg2 = %c0_0 to %c64_1 step %c1_2 {
      %0 = memref.load %arg0[%arg1, %arg2] : memref<64x64xf32>
      %1 = arith.mulf %0, %0 : f32
      memref.store %1, %arg0[%arg1, %arg2] : memref<64x64xf32>
    }
  }
  return
}

// -----
// pass: --affine-loop-interchange
// pass: --choose-vector-loops

// The inner loop walks down a column.
func.func @clear(%m: memref<64x64xf32>, %x: f32) {
  affine.for %j = 0 to 64 {
    affine.for %i = 0 to 64 {
      affine.store %x, %m[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
func.func @clear(%arg0: memref<64x64xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 64 {
    affine.for %arg3 = 0 to 64 {
      affine.store %arg1, %arg0[%arg2, %arg3] : memref<64x64xf32>
    }
  }
  return
}

// OUTPUT:
func.func @clear(%arg0: memref<64x64xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 64 {
    affine.for %arg3 = 0 to 64 {
      affine.store %arg1, %arg0[%arg2, %arg3] : memref<64x64xf32>
    }
  }
  return
}

// -----
// pass: --affine-loop-distribute

func.func @two_jobs(%a: memref<8xf32>,
                    %b: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  return
}

// OUTPUT:
func.func @two_jobs(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: f32) {
  affine.for %arg3 = 0 to 8 {
    affine.store %arg2, %arg0[%arg3] : memref<8xf32>
  }
  affine.for %arg3 = 0 to 8 {
    affine.store %arg2, %arg1[%arg3] : memref<8xf32>
  }
  return
}

// -----
// pass: --affine-loop-fusion
// pass: --fuse-elementwise-loops

func.func @fourth(%m: memref<64xf32>) {
  %squares = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    %x = affine.load %m[%i] : memref<64xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %squares[%i] : memref<64xf32>
  }
  affine.for %i = 0 to 64 {
    %y = affine.load %squares[%i] : memref<64xf32>
    %z = arith.mulf %y, %y : f32
    affine.store %z, %m[%i] : memref<64xf32>
  }
  return
}

// OUTPUT:
func.func @fourth(%arg0: memref<64xf32>) {
  %alloc = memref.alloc() : memref<1xf32>
  affine.for %arg1 = 0 to 64 {
    %0 = affine.load %arg0[%arg1] : memref<64xf32>
    %1 = arith.mulf %0, %0 : f32
    affine.store %1, %alloc[0] : memref<1xf32>
    %2 = affine.load %alloc[0] : memref<1xf32>
    %3 = arith.mulf %2, %2 : f32
    affine.store %3, %arg0[%arg1] : memref<64xf32>
  }
  return
}

// OUTPUT:
func.func @fourth(%arg0: memref<64xf32>) {
  %alloc = memref.alloc() : memref<1xf32>
  affine.for %arg1 = 0 to 64 {
    %0 = affine.load %arg0[%arg1] : memref<64xf32>
    %1 = arith.mulf %0, %0 : f32
    affine.store %1, %alloc[0] : memref<1xf32>
    %2 = affine.load %alloc[0] : memref<1xf32>
    %3 = arith.mulf %2, %2 : f32
    affine.store %3, %arg0[%arg1] : memref<64xf32>
  }
  return
}

// -----
// pass: --affine-loop-invariant-code-motion
// pass: --affine-loop-normalize
// pass: --finish-loops

func.func @odd_ones(%m: memref<16xf32>, %x: f32) {
  affine.for %i = 1 to 16 step 2 {
    %y = arith.mulf %x, %x : f32
    affine.store %y, %m[%i] : memref<16xf32>
  }
  return
}

// OUTPUT:
func.func @odd_ones(%arg0: memref<16xf32>, %arg1: f32) {
  %0 = arith.mulf %arg1, %arg1 : f32
  affine.for %arg2 = 1 to 16 step 2 {
    affine.store %0, %arg0[%arg2] : memref<16xf32>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 * 2 + 1)>
func.func @odd_ones(%arg0: memref<16xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 8 {
    %0 = affine.apply #map(%arg2)
    %1 = arith.mulf %arg1, %arg1 : f32
    affine.store %1, %arg0[%0] : memref<16xf32>
  }
  return
}

// OUTPUT:
func.func @odd_ones(%arg0: memref<16xf32>, %arg1: f32) {
  %0 = arith.mulf %arg1, %arg1 : f32
  affine.for %arg2 = 1 to 16 step 2 {
    affine.store %0, %arg0[%arg2] : memref<16xf32>
  }
  return
}

// -----
// pass: --affine-scalrep
// pass: --promote-scalars

func.func @forward(%m: memref<16xf32>, %x: f32)
    -> f32 {
  affine.store %x, %m[3] : memref<16xf32>
  %y = affine.load %m[3] : memref<16xf32>
  return %y : f32
}

// OUTPUT:
func.func @forward(%arg0: memref<16xf32>, %arg1: f32) -> f32 {
  affine.store %arg1, %arg0[3] : memref<16xf32>
  return %arg1 : f32
}

// OUTPUT:
func.func @forward(%arg0: memref<16xf32>, %arg1: f32) -> f32 {
  affine.store %arg1, %arg0[3] : memref<16xf32>
  return %arg1 : f32
}

// -----
// pass: --affine-carry-accumulators

func.func @sum(%m: memref<64xf32>, %sum: memref<f32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %m[%i] : memref<64xf32>
    %old = affine.load %sum[] : memref<f32>
    %new = arith.addf %old, %x : f32
    affine.store %new, %sum[] : memref<f32>
  }
  return
}

// OUTPUT:
func.func @sum(%arg0: memref<64xf32>, %arg1: memref<f32>) {
  %0 = affine.load %arg1[] : memref<f32>
  %1 = affine.for %arg2 = 0 to 64 iter_args(%arg3 = %0) -> (f32) {
    %2 = affine.load %arg0[%arg2] : memref<64xf32>
    %3 = arith.addf %arg3, %2 : f32
    affine.yield %3 : f32
  }
  affine.store %1, %arg1[] : memref<f32>
  return
}

// -----
// pass: --affine-simplify-structures

#never = affine_set<(i) : (i - 8 >= 0, 3 - i >= 0)>

func.func @empty(%m: memref<16xf32>, %x: f32) {
  affine.for %i = 0 to 16 {
    affine.if #never(%i) {
      affine.store %x, %m[%i] : memref<16xf32>
    }
  }
  return
}

// OUTPUT:
func.func @empty(%arg0: memref<16xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 16 {
  }
  return
}

// -----
// pass: --affine-expand-index-ops
// pass: --affine-expand-index-ops-as-affine

func.func @place(%flat: index) -> (index, index) {
  %row, %column = affine.delinearize_index %flat
    into (4, 8) : index, index
  return %row, %column : index, index
}

// OUTPUT:
func.func @place(%arg0: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %0 = arith.floordivsi %arg0, %c8 : index
  %1 = arith.remsi %arg0, %c8 : index
  %2 = arith.cmpi slt, %1, %c0 : index
  %3 = arith.addi %1, %c8 overflow<nsw> : index
  %4 = arith.select %2, %3, %1 : index
  return %0, %4 : index, index
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 floordiv 8)>
#map1 = affine_map<()[s0] -> (s0 mod 8)>
func.func @place(%arg0: index) -> (index, index) {
  %0 = affine.apply #map()[%arg0]
  %1 = affine.apply #map1()[%arg0]
  return %0, %1 : index, index
}

// -----
// pass: --affine-fold-memref-alias-ops

!part = memref<4xf32, strided<[1], offset: 8>>

func.func @part(%m: memref<16xf32>, %i: index)
    -> f32 {
  %part = memref.subview %m[8] [4] [1]
    : memref<16xf32> to !part
  %x = affine.load %part[%i] : !part
  return %x : f32
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 8)>
func.func @part(%arg0: memref<16xf32>, %arg1: index) -> f32 {
  %0 = affine.apply #map()[%arg1]
  %1 = affine.load %arg0[%0] : memref<16xf32>
  return %1 : f32
}

// -----
// pass: --affine-raise-from-memref

func.func @shift(%m: memref<16xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 15 {
    %next = arith.addi %i, %c1 : index
    memref.store %x, %m[%next] : memref<16xf32>
  }
  return
}

// OUTPUT:
func.func @shift(%arg0: memref<16xf32>, %arg1: f32) {
  %c1 = arith.constant 1 : index
  affine.for %arg2 = 0 to 15 {
    %0 = arith.addi %arg2, %c1 : index
    affine.store %arg1, %arg0[%arg2 + 1] : memref<16xf32>
  }
  return
}

// -----
// pass: --affine-pipeline-data-transfer

!slow = memref<256xf32>
!fast = memref<32xf32, 1>

// Each trip waits for its data, and only then works.
func.func @stream(%m: !slow, %out: memref<8xf32>) {
  %c32 = arith.constant 32 : index
  %near = memref.alloc() : !fast
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 8 {
    affine.dma_start %m[%i * 32], %near[0], %tag[0],
      %c32 : !slow, !fast, memref<1xi32>
    affine.dma_wait %tag[0], %c32 : memref<1xi32>
    %x = affine.load %near[5] : !fast
    affine.store %x, %out[%i] : memref<8xf32>
  }
  memref.dealloc %tag : memref<1xi32>
  memref.dealloc %near : !fast
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 - 1)>
#map1 = affine_map<(d0) -> (d0 mod 2)>
func.func @stream(%arg0: memref<256xf32>, %arg1: memref<8xf32>) {
  %c32 = arith.constant 32 : index
  %alloc = memref.alloc() : memref<2x32xf32, 1>
  %alloc_0 = memref.alloc() : memref<2x1xi32>
  %c0 = arith.constant 0 : index
  affine.dma_start %arg0[%c0 * 32], %alloc[%c0 mod 2, 0], %alloc_0[%c0 mod 2, 0], %c32 : memref<256xf32>, memref<2x32xf32, 1>, memref<2x1xi32>
  affine.for %arg2 = 1 to 8 {
    affine.dma_start %arg0[%arg2 * 32], %alloc[%arg2 mod 2, 0], %alloc_0[%arg2 mod 2, 0], %c32 : memref<256xf32>, memref<2x32xf32, 1>, memref<2x1xi32>
    %4 = affine.apply #map(%arg2)
    %5 = affine.apply #map1(%4)
    %6 = affine.apply #map1(%4)
    affine.dma_wait %alloc_0[%4 mod 2, 0], %c32 : memref<2x1xi32>
    %7 = affine.load %alloc[%4 mod 2, 5] : memref<2x32xf32, 1>
    affine.store %7, %arg1[%4] : memref<8xf32>
  }
  %c8 = arith.constant 8 : index
  %0 = affine.apply #map(%c8)
  %1 = affine.apply #map1(%0)
  %2 = affine.apply #map1(%0)
  affine.dma_wait %alloc_0[%0 mod 2, 0], %c32 : memref<2x1xi32>
  %3 = affine.load %alloc[%0 mod 2, 5] : memref<2x32xf32, 1>
  affine.store %3, %arg1[%0] : memref<8xf32>
  memref.dealloc %alloc_0 : memref<2x1xi32>
  memref.dealloc %alloc : memref<2x32xf32, 1>
  return
}

// -----
// pass: --affine-split-vector-tails

func.func @fill(%m: memref<100xf32>,
                %v: vector<8xf32>) {
  affine.for %i = 0 to 100 step 8 {
    vector.transfer_write %v, %m[%i]
      : vector<8xf32>, memref<100xf32>
  }
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<100xf32>, %arg1: vector<8xf32>) {
  affine.for %arg2 = 0 to 93 step 8 {
    vector.transfer_write %arg1, %arg0[%arg2] {in_bounds = [true]} : vector<8xf32>, memref<100xf32>
  }
  affine.for %arg2 = 96 to 100 step 8 {
    vector.transfer_write %arg1, %arg0[%arg2] : vector<8xf32>, memref<100xf32>
  } {vector_tail}
  return
}
