// pattern: lower-affine-apply
// pass: --lower-affine
//
// The divisions of arith round toward zero, so `mod`, `floordiv` and `ceildiv` each need a correction.

func.func @sum(%i: index, %n: index) -> index {
  %size = affine.min affine_map<(i)[n] -> (i * 2 + 1, n)>(%i)[%n]
  return %size : index
}

func.func @modulo(%i: index) -> index {
  %rest = affine.apply affine_map<(i) -> (i mod 4)>(%i)
  return %rest : index
}

func.func @round_down(%i: index) -> index {
  %quotient = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
  return %quotient : index
}

func.func @round_up(%i: index) -> index {
  %quotient = affine.apply affine_map<(i) -> (i ceildiv 4)>(%i)
  return %quotient : index
}

// OUTPUT:
func.func @sum(%arg0: index, %arg1: index) -> index {
  %c2 = arith.constant 2 : index
  %0 = arith.muli %arg0, %c2 overflow<nsw> : index
  %c1 = arith.constant 1 : index
  %1 = arith.addi %0, %c1 : index
  %2 = arith.minsi %1, %arg1 : index
  return %2 : index
}
func.func @modulo(%arg0: index) -> index {
  %c4 = arith.constant 4 : index
  %0 = arith.remsi %arg0, %c4 : index
  %c0 = arith.constant 0 : index
  %1 = arith.cmpi slt, %0, %c0 : index
  %2 = arith.addi %0, %c4 : index
  %3 = arith.select %1, %2, %0 : index
  return %3 : index
}
func.func @round_down(%arg0: index) -> index {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %c-1 = arith.constant -1 : index
  %0 = arith.cmpi slt, %arg0, %c0 : index
  %1 = arith.subi %c-1, %arg0 : index
  %2 = arith.select %0, %1, %arg0 : index
  %3 = arith.divsi %2, %c4 : index
  %4 = arith.subi %c-1, %3 : index
  %5 = arith.select %0, %4, %3 : index
  return %5 : index
}
func.func @round_up(%arg0: index) -> index {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.cmpi sle, %arg0, %c0 : index
  %1 = arith.subi %arg0, %c1 : index
  %2 = arith.select %0, %arg0, %1 : index
  %3 = arith.divsi %2, %c4 : index
  %4 = arith.addi %3, %c1 : index
  %5 = arith.select %0, %3, %4 : index
  return %5 : index
}

// -----
// pattern: lower-affine-for
// pass: --lower-affine
//
// Several lower bounds become a maximum, and several upper ones a minimum.

func.func @sum(%from: index, %n: index) -> index {
  %total = affine.for %i = max affine_map<()[s] -> (s, 0)>()[%from] to %n step 2
      iter_args(%sum = %n) -> (index) {
    %next = arith.addi %sum, %i : index
    affine.yield %next : index
  }
  return %total : index
}

// OUTPUT:
func.func @sum(%arg0: index, %arg1: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = arith.maxsi %arg0, %c0 : index
  %c2 = arith.constant 2 : index
  %1 = scf.for %arg2 = %0 to %arg1 step %c2 iter_args(%arg3 = %arg1) -> (index) {
    %2 = arith.addi %arg3, %arg2 : index
    scf.yield %2 : index
  }
  return %1 : index
}

// -----
// pattern: lower-affine-parallel
// pass: --lower-affine
//
// The name of a reduction becomes a region, and its neutral value the initial one. A loop without counters is its body.

func.func @power(%x: f32, %n: index) -> f32 {
  %power = affine.parallel (%i) = (0) to (%n) reduce ("mulf") -> (f32) {
    affine.yield %x : f32
  }
  return %power : f32
}

func.func @no_counter(%cell: memref<f32>, %x: f32) {
  affine.parallel () = () to () {
    memref.store %x, %cell[] : memref<f32>
  }
  return
}

// OUTPUT:
func.func @power(%arg0: f32, %arg1: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 1.000000e+00 : f32
  %0 = scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) init (%cst) -> f32 {
    scf.reduce(%arg0 : f32) {
    ^bb0(%arg3: f32, %arg4: f32):
      %1 = arith.mulf %arg3, %arg4 : f32
      scf.reduce.return %1 : f32
    }
  }
  return %0 : f32
}
func.func @no_counter(%arg0: memref<f32>, %arg1: f32) {
  memref.store %arg1, %arg0[] : memref<f32>
  return
}

// -----
// pattern: lower-affine-if
// pass: --lower-affine
//
// All constraints are computed, and joined by `arith.andi`.

func.func @choose(%i: index, %j: index) -> index {
  %chosen = affine.if affine_set<(i, j) : (i - 2 >= 0, j == 0)>(%i, %j) -> index {
    affine.yield %i : index
  } else {
    affine.yield %j : index
  }
  return %chosen : index
}

// OUTPUT:
func.func @choose(%arg0: index, %arg1: index) -> index {
  %c0 = arith.constant 0 : index
  %c-2 = arith.constant -2 : index
  %0 = arith.addi %arg0, %c-2 : index
  %1 = arith.cmpi sge, %0, %c0 : index
  %2 = arith.cmpi eq, %arg1, %c0 : index
  %3 = arith.andi %1, %2 : i1
  %4 = scf.if %3 -> (index) {
    scf.yield %arg0 : index
  } else {
    scf.yield %arg1 : index
  }
  return %4 : index
}

// -----
// pattern: lower-affine-access
// pass: --lower-affine
//
// Each op has a twin in memref or vector.

func.func @scalars(%values: memref<16xf32>, %i: index) {
  affine.prefetch %values[8], read, locality<3>, data : memref<16xf32>
  %value = affine.load %values[%i + 1] : memref<16xf32>
  affine.store %value, %values[%i] : memref<16xf32>
  return
}

func.func @vectors(%values: memref<16xf32>) {
  %four = affine.vector_load %values[4] : memref<16xf32>, vector<4xf32>
  affine.vector_store %four, %values[0] : memref<16xf32>, vector<4xf32>
  return
}

// OUTPUT:
func.func @scalars(%arg0: memref<16xf32>, %arg1: index) {
  %c8 = arith.constant 8 : index
  memref.prefetch %arg0[%c8], read, locality<3>, data : memref<16xf32>
  %c1 = arith.constant 1 : index
  %0 = arith.addi %arg1, %c1 : index
  %1 = memref.load %arg0[%0] : memref<16xf32>
  memref.store %1, %arg0[%arg1] : memref<16xf32>
  return
}
func.func @vectors(%arg0: memref<16xf32>) {
  %c4 = arith.constant 4 : index
  %0 = vector.load %arg0[%c4] : memref<16xf32>, vector<4xf32>
  %c0 = arith.constant 0 : index
  vector.store %0, %arg0[%c0] : memref<16xf32>, vector<4xf32>
  return
}

// -----
// pattern: lower-affine-dma
// pass: --lower-affine
//
// In `memref.dma_start`, the number of elements comes before the tag.

func.func @fetch(%slow: memref<64xf32>, %fast: memref<16xf32, 1>, %tag: memref<i32>,
    %n: index) {
  affine.dma_start %slow[32], %fast[0], %tag[], %n
      : memref<64xf32>, memref<16xf32, 1>, memref<i32>
  affine.dma_wait %tag[], %n : memref<i32>
  return
}

// OUTPUT:
func.func @fetch(%arg0: memref<64xf32>, %arg1: memref<16xf32, 1>, %arg2: memref<i32>, %arg3: index) {
  %c32 = arith.constant 32 : index
  %c0 = arith.constant 0 : index
  memref.dma_start %arg0[%c32], %arg1[%c0], %arg3, %arg2[] : memref<64xf32>, memref<16xf32, 1>, memref<i32>
  memref.dma_wait %arg2[], %arg3 : memref<i32>
  return
}

// -----
// pattern: expand-delinearize
// pass: --affine-expand-index-ops
//
// Each remainder is corrected so that it is never negative.

func.func @split(%position: index, %n: index) -> (index, index, index) {
  %i, %j, %k = affine.delinearize_index %position into (%n, 8) : index, index, index
  return %i, %j, %k : index, index, index
}

// OUTPUT:
func.func @split(%arg0: index, %arg1: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %0 = arith.muli %arg1, %c8 overflow<nsw, nuw> : index
  %1 = arith.floordivsi %arg0, %0 : index
  %2 = arith.remsi %arg0, %0 : index
  %3 = arith.cmpi slt, %2, %c0 : index
  %4 = arith.addi %2, %0 overflow<nsw> : index
  %5 = arith.select %3, %4, %2 : index
  %6 = arith.divsi %5, %c8 : index
  %7 = arith.remsi %arg0, %c8 : index
  %8 = arith.cmpi slt, %7, %c0 : index
  %9 = arith.addi %7, %c8 overflow<nsw> : index
  %10 = arith.select %8, %9, %7 : index
  return %1, %6, %10 : index, index, index
}

// -----
// pattern: expand-linearize
// pass: --affine-expand-index-ops
//
// The terms that the loop does not change are added first, so that their sum can be hoisted.

func.func @join(%values: memref<64xindex>, %j: index, %k: index) {
  affine.for %i = 0 to 2 {
    %position = affine.linearize_index [%i, %j, %k] by (2, 4, 8) : index
    memref.store %i, %values[%position] : memref<64xindex>
  }
  return
}

// OUTPUT:
func.func @join(%arg0: memref<64xindex>, %arg1: index, %arg2: index) {
  %c32 = arith.constant 32 : index
  %c8 = arith.constant 8 : index
  affine.for %arg3 = 0 to 2 {
    %0 = arith.muli %arg3, %c32 overflow<nsw> : index
    %1 = arith.muli %arg1, %c8 overflow<nsw> : index
    %2 = arith.addi %1, %arg2 overflow<nsw> : index
    %3 = arith.addi %2, %0 overflow<nsw> : index
    memref.store %arg3, %arg0[%3] : memref<64xindex>
  }
  return
}

// -----
// pattern: delinearize-as-apply
// pass: --affine-expand-index-ops-as-affine
//
// The results can then be composed into subscripts and bounds. A bound that a loop changes is not affine, so that op
// stays.

func.func @split(%position: index) -> (index, index, index) {
  %i, %j, %k = affine.delinearize_index %position into (2, 4, 8) : index, index, index
  return %i, %j, %k : index, index, index
}

func.func @varying(%m: memref<?x?xindex>, %position: index) {
  affine.for %width = 1 to 8 {
    %i, %j = affine.delinearize_index %position into (%width) : index, index
    memref.store %width, %m[%i, %j] : memref<?x?xindex>
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 floordiv 32)>
#map1 = affine_map<()[s0] -> ((s0 mod 32) floordiv 8)>
#map2 = affine_map<()[s0] -> (s0 mod 8)>
func.func @split(%arg0: index) -> (index, index, index) {
  %0 = affine.apply #map()[%arg0]
  %1 = affine.apply #map1()[%arg0]
  %2 = affine.apply #map2()[%arg0]
  return %0, %1, %2 : index, index, index
}
func.func @varying(%arg0: memref<?x?xindex>, %arg1: index) {
  affine.for %arg2 = 1 to 8 {
    %0:2 = affine.delinearize_index %arg1 into (%arg2) : index, index
    memref.store %arg2, %arg0[%0#0, %0#1] : memref<?x?xindex>
  }
  return
}

// -----
// pattern: linearize-as-apply
// pass: --affine-expand-index-ops-as-affine
//
// A bound that is a value becomes a symbol, so one that a loop changes stays.

func.func @join(%values: memref<?xindex>, %i: index, %j: index, %n: index) {
  %position = affine.linearize_index [%i, %j] by (4, %n) : index
  affine.for %width = 1 to 8 {
    %stays = affine.linearize_index [%i, %j] by (4, %width) : index
    memref.store %position, %values[%stays] : memref<?xindex>
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0, s1, s2] -> (s0 * s1 + s2)>
func.func @join(%arg0: memref<?xindex>, %arg1: index, %arg2: index, %arg3: index) {
  %0 = affine.apply #map()[%arg3, %arg1, %arg2]
  affine.for %arg4 = 1 to 8 {
    %1 = affine.linearize_index [%arg1, %arg2] by (4, %arg4) : index
    memref.store %0, %arg0[%1] : memref<?xindex>
  }
  return
}

// -----
// pattern: raise-access
// pass: --affine-raise-from-memref
//
// The square of a counter is not affine, so that store stays.

func.func @raise(%values: memref<64xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 8 {
    %twice = arith.muli %i, %c2 : index
    %shifted = arith.addi %twice, %n : index
    %mirrored = arith.subi %n, %i : index
    %square = arith.muli %i, %i : index
    %value = memref.load %values[%shifted] : memref<64xf32>
    memref.store %value, %values[%mirrored] : memref<64xf32>
    memref.store %value, %values[%square] : memref<64xf32>
  }
  return
}

// OUTPUT:
func.func @raise(%arg0: memref<64xf32>, %arg1: index) {
  %c2 = arith.constant 2 : index
  affine.for %arg2 = 0 to 8 {
    %0 = arith.muli %arg2, %c2 : index
    %1 = arith.addi %0, %arg1 : index
    %2 = arith.subi %arg1, %arg2 : index
    %3 = arith.muli %arg2, %arg2 : index
    %4 = affine.load %arg0[%arg2 * 2 + symbol(%arg1)] : memref<64xf32>
    affine.store %4, %arg0[-%arg2 + symbol(%arg1)] : memref<64xf32>
    memref.store %4, %arg0[%3] : memref<64xf32>
  }
  return
}
