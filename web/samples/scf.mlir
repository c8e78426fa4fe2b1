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

// -----
// pass: --scf-forall-to-for
// pass: --scf-forall-to-parallel

func.func @threads(%m: memref<4x4xindex>) {
  scf.forall (%i, %j) in (4, 4) {
    memref.store %i, %m[%i, %j] : memref<4x4xindex>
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
