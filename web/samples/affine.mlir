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

// -----
// pass: --affine-scalrep
// pass: --promote-scalars

func.func @forward(%m: memref<16xf32>, %x: f32)
    -> f32 {
  affine.store %x, %m[3] : memref<16xf32>
  %y = affine.load %m[3] : memref<16xf32>
  return %y : f32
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

// -----
// pass: --affine-expand-index-ops
// pass: --affine-expand-index-ops-as-affine

func.func @place(%flat: index) -> (index, index) {
  %row, %column = affine.delinearize_index %flat
    into (4, 8) : index, index
  return %row, %column : index, index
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
