// pass: --scf-for-to-while
// pass: --scf-for-loop-range-folding
// pass: --convert-scf-to-cf
// pass: --raise-to-affine

func.func @fill(%m: memref<?xf32>, %n: index,
                %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c4 : index
    memref.store %x, %m[%j] : memref<?xf32>
  }
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.while (%arg3 = %c0) : (index) -> index {
    %1 = arith.cmpi slt, %arg3, %arg1 : index
    scf.condition(%1) %arg3 : index
  } do {
  ^bb0(%arg3: index):
    %1 = arith.addi %arg3, %c1 : index
    %2 = arith.addi %arg3, %c4 : index
    memref.store %arg2, %arg0[%2] : memref<?xf32>
    scf.yield %1 : index
  }
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = arith.addi %c0, %c4 : index
  %1 = arith.addi %arg1, %c4 : index
  scf.for %arg3 = %0 to %1 step %c1 {
    memref.store %arg2, %arg0[%arg3] : memref<?xf32>
  }
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  cf.br ^bb1(%c0 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi slt, %0, %arg1 : index
  cf.cond_br %1, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  %2 = arith.addi %0, %c4 : index
  memref.store %arg2, %arg0[%2] : memref<?xf32>
  %3 = arith.addi %0, %c1 : index
  cf.br ^bb1(%3 : index)
^bb3:  // pred: ^bb1
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  affine.for %arg3 = 0 to %arg1 {
    %0 = arith.addi %arg3, %c4 : index
    affine.store %arg2, %arg0[%arg3 + 4] : memref<?xf32>
  }
  return
}

// -----
// pass: --scf-for-loop-peeling

#tile = affine_map<(i)[n] -> (4, n - i)>

func.func @tiles(%sizes: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min #tile(%i)[%n]
    memref.store %size, %sizes[%i] : memref<?xindex>
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0)>
func.func @tiles(%arg0: memref<?xindex>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = affine.apply #map()[%c0, %arg1, %c4]
  %1 = affine.max #map1(%0, %c0)
  scf.for %arg2 = %c0 to %0 step %c4 {
    memref.store %c4, %arg0[%arg2] : memref<?xindex>
  }
  scf.for %arg2 = %1 to %arg1 step %c4 {
    %2 = affine.apply #map2(%arg2)[%arg1]
    memref.store %2, %arg0[%arg2] : memref<?xindex>
  }
  return
}

// -----
// pass: --scf-for-loop-canonicalization

#tile = affine_map<(i) -> (4, 16 - i)>

// 4 divides 16, so every tile is whole.
func.func @tiles(%sizes: memref<16xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c4 {
    %size = affine.min #tile(%i)
    memref.store %size, %sizes[%i] : memref<16xindex>
  }
  return
}

// OUTPUT:
func.func @tiles(%arg0: memref<16xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.for %arg1 = %c0 to %c16 step %c4 {
    memref.store %c4, %arg0[%arg1] : memref<16xindex>
  }
  return
}

// -----
// pass: --scf-for-loop-specialization
// pass: --scf-parallel-loop-specialization

#at_most_8 = affine_map<()[n] -> (8, n)>

func.func @short(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = affine.min #at_most_8()[%n]
  scf.for %i = %c0 to %end step %c1 {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    memref.store %n, %m[%i] : memref<?xindex>
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (8, s0)>
func.func @short(%arg0: memref<?xindex>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = affine.min #map()[%arg1]
  %c8 = arith.constant 8 : index
  %1 = arith.cmpi eq, %0, %c8 : index
  scf.if %1 {
    scf.for %arg2 = %c0 to %c8 step %c1 {
      memref.store %arg2, %arg0[%arg2] : memref<?xindex>
    }
  } else {
    scf.for %arg2 = %c0 to %0 step %c1 {
      memref.store %arg2, %arg0[%arg2] : memref<?xindex>
    }
  }
  scf.parallel (%arg2) = (%c0) to (%0) step (%c1) {
    memref.store %arg1, %arg0[%arg2] : memref<?xindex>
    scf.reduce 
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (8, s0)>
func.func @short(%arg0: memref<?xindex>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = affine.min #map()[%arg1]
  scf.for %arg2 = %c0 to %0 step %c1 {
    memref.store %arg2, %arg0[%arg2] : memref<?xindex>
  }
  %c8 = arith.constant 8 : index
  %1 = arith.cmpi eq, %0, %c8 : index
  scf.if %1 {
    scf.parallel (%arg2) = (%c0) to (%c8) step (%c1) {
      memref.store %arg1, %arg0[%arg2] : memref<?xindex>
      scf.reduce 
    }
  } else {
    scf.parallel (%arg2) = (%c0) to (%0) step (%c1) {
      memref.store %arg1, %arg0[%arg2] : memref<?xindex>
      scf.reduce 
    }
  }
  return
}

// -----
// pass: --scf-forall-to-for
// pass: --scf-forall-to-parallel

func.func @threads(%m: memref<4x4xindex>) {
  scf.forall (%i, %j) in (4, 4) {
    memref.store %i, %m[%i, %j] : memref<4x4xindex>
  }
  return
}

// OUTPUT:
func.func @threads(%arg0: memref<4x4xindex>) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c4_1 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c1_2 = arith.constant 1 : index
  scf.for %arg1 = %c0 to %c4 step %c1 {
    scf.for %arg2 = %c0_0 to %c4_1 step %c1_2 {
      memref.store %arg1, %arg0[%arg1, %arg2] : memref<4x4xindex>
    }
  }
  return
}

// OUTPUT:
func.func @threads(%arg0: memref<4x4xindex>) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c4_1 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c1_2 = arith.constant 1 : index
  scf.parallel (%arg1, %arg2) = (%c0, %c0_0) to (%c4, %c4_1) step (%c1, %c1_2) {
    memref.store %arg1, %arg0[%arg1, %arg2] : memref<4x4xindex>
    scf.reduce 
  }
  return
}

// -----
// pass: --scf-parallel-for-to-nested-fors
// pass: --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,8
// pass: --test-scf-parallel-loop-collapsing=collapsed-indices-0=0,1

func.func @grid(%m: memref<32x32xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  scf.parallel (%i, %j) = (%c0, %c0)
      to (%c32, %c32) step (%c1, %c1) {
    memref.store %x, %m[%i, %j] : memref<32x32xf32>
  }
  return
}

// OUTPUT:
func.func @grid(%arg0: memref<32x32xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  scf.for %arg2 = %c0 to %c32 step %c1 {
    scf.for %arg3 = %c0 to %c32 step %c1 {
      memref.store %arg1, %arg0[%arg2, %arg3] : memref<32x32xf32>
    }
  }
  return
}

// OUTPUT:
func.func @grid(%arg0: memref<32x32xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c0_0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = arith.muli %c1, %c4 : index
  %c8 = arith.constant 8 : index
  %1 = arith.muli %c1, %c8 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c32, %c32) step (%0, %1) {
    scf.parallel (%arg4, %arg5) = (%c0_0, %c0_0) to (%0, %1) step (%c1, %c1) {
      %2 = arith.addi %arg4, %arg2 : index
      %3 = arith.addi %arg5, %arg3 : index
      memref.store %arg1, %arg0[%2, %3] : memref<32x32xf32>
      scf.reduce 
    }
    scf.reduce 
  }
  return
}

// OUTPUT:
func.func @grid(%arg0: memref<32x32xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c1024 = arith.constant 1024 : index
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0_0) to (%c1024) step (%c1_1) {
    %c32_2 = arith.constant 32 : index
    %0 = arith.remsi %arg2, %c32_2 : index
    %1 = arith.divsi %arg2, %c32_2 : index
    memref.store %arg1, %arg0[%1, %0] : memref<32x32xf32>
    scf.reduce 
  }
  return
}

// -----
// pass: --scf-parallel-loop-fusion

func.func @square(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = memref.load %m[%i] : memref<?xindex>
    %y = arith.muli %x, %x : index
    memref.store %y, %m[%i] : memref<?xindex>
  }
  return
}

// OUTPUT:
func.func @square(%arg0: memref<?xindex>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) {
    memref.store %arg2, %arg0[%arg2] : memref<?xindex>
    %0 = memref.load %arg0[%arg2] : memref<?xindex>
    %1 = arith.muli %0, %0 : index
    memref.store %1, %arg0[%arg2] : memref<?xindex>
    scf.reduce 
  }
  return
}
