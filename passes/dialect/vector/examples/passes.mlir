// pass: --vector-hoist-transfers
// pass: --linalg-hoist-transfers

func.func @grow(%m: memref<8xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %v = vector.transfer_read %m[%c0], %pad
      : memref<8xf32>, vector<8xf32>
    %w = arith.addf %v, %v : vector<8xf32>
    vector.transfer_write %w, %m[%c0]
      : vector<8xf32>, memref<8xf32>
  }
  return
}

// OUTPUT:
func.func @grow(%arg0: memref<8xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %0 = vector.transfer_read %arg0[%c0], %arg1 : memref<8xf32>, vector<8xf32>
  %1 = scf.for %arg2 = %c0 to %c9 step %c1 iter_args(%arg3 = %0) -> (vector<8xf32>) {
    %2 = arith.addf %arg3, %arg3 : vector<8xf32>
    scf.yield %2 : vector<8xf32>
  }
  vector.transfer_write %1, %arg0[%c0] : vector<8xf32>, memref<8xf32>
  return
}

// OUTPUT:
func.func @grow(%arg0: memref<8xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %0 = vector.transfer_read %arg0[%c0], %arg1 : memref<8xf32>, vector<8xf32>
  %1 = scf.for %arg2 = %c0 to %c9 step %c1 iter_args(%arg3 = %0) -> (vector<8xf32>) {
    %2 = arith.addf %arg3, %arg3 : vector<8xf32>
    scf.yield %2 : vector<8xf32>
  }
  vector.transfer_write %1, %arg0[%c0] : vector<8xf32>, memref<8xf32>
  return
}

// -----
// pass: --convert-vector-to-scf
// pass: --vector-split-transfers

func.func @tile(%m: memref<?x?xf32>, %i: index,
                %pad: f32) -> vector<2x8xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad
    : memref<?x?xf32>, vector<2x8xf32>
  return %v : vector<2x8xf32>
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @tile(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x8xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %alloca = memref.alloca() : memref<vector<2x8xf32>>
  %0 = vector.type_cast %alloca : memref<vector<2x8xf32>> to memref<2xvector<8xf32>>
  scf.for %arg3 = %c0 to %c2 step %c1 {
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %2 = affine.apply #map(%arg3)[%arg1]
    %3 = arith.cmpi sgt, %dim, %2 : index
    scf.if %3 {
      %4 = affine.apply #map(%arg3)[%arg1]
      %5 = vector.transfer_read %arg0[%4, %arg1], %arg2 : memref<?x?xf32>, vector<8xf32>
      memref.store %5, %0[%arg3] : memref<2xvector<8xf32>>
    } else {
      %4 = vector.broadcast %arg2 : f32 to vector<8xf32>
      memref.store %4, %0[%arg3] : memref<2xvector<8xf32>>
    }
  }
  %1 = memref.load %alloca[] : memref<vector<2x8xf32>>
  return %1 : vector<2x8xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 2)>
#map1 = affine_map<()[s0] -> (s0 + 8)>
func.func @tile(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x8xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<2x8xf32>
  %0 = affine.apply #map()[%arg1]
  %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
  %1 = arith.cmpi sle, %0, %dim : index
  %2 = affine.apply #map1()[%arg1]
  %dim_0 = memref.dim %arg0, %c1 : memref<?x?xf32>
  %3 = arith.cmpi sle, %2, %dim_0 : index
  %4 = arith.andi %1, %3 : i1
  %5:3 = scf.if %4 -> (memref<?x?xf32>, index, index) {
    scf.yield %arg0, %arg1, %arg1 : memref<?x?xf32>, index, index
  } else {
    %7 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<2x8xf32>
    %8 = vector.type_cast %alloca : memref<2x8xf32> to memref<vector<2x8xf32>>
    memref.store %7, %8[] : memref<vector<2x8xf32>>
    %cast = memref.cast %alloca : memref<2x8xf32> to memref<?x?xf32>
    scf.yield %cast, %c0, %c0 : memref<?x?xf32>, index, index
  }
  %6 = vector.transfer_read %5#0[%5#1, %5#2], %arg2 {in_bounds = [true, true]} : memref<?x?xf32>, vector<2x8xf32>
  return %6 : vector<2x8xf32>
}

// -----
// pass: --lower-vector-mask

func.func @first(%m: memref<?xf32>, %n: index,
                 %v: vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n : vector<8xi1>
  vector.mask %mask {
    vector.transfer_write %v, %m[%c0]
      : vector<8xf32>, memref<?xf32>
  } : vector<8xi1>
  return
}

// OUTPUT:
func.func @first(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.create_mask %arg1 : vector<8xi1>
  vector.transfer_write %arg2, %arg0[%c0], %0 : vector<8xf32>, memref<?xf32>
  return
}

// -----
// pass: --lower-vector-multi-reduction
// pass: --vector-find-contractions
// pass: --vector-unroll
// pass: --lower-vectors

!rows = vector<2x8xf32>
!row = vector<8xf32>

func.func @dots(%a: !rows, %b: !rows, %sums: !row)
    -> !row {
  %products = arith.mulf %a, %b : !rows
  %r = vector.multi_reduction <add>, %products,
    %sums [0] : !rows to !row
  return %r : !row
}

// OUTPUT:
func.func @dots(%arg0: vector<2x8xf32>, %arg1: vector<2x8xf32>, %arg2: vector<8xf32>) -> vector<8xf32> {
  %0 = arith.mulf %arg0, %arg1 : vector<2x8xf32>
  %1 = vector.extract %0[0] : vector<8xf32> from vector<2x8xf32>
  %2 = arith.addf %1, %arg2 : vector<8xf32>
  %3 = vector.extract %0[1] : vector<8xf32> from vector<2x8xf32>
  %4 = arith.addf %3, %2 : vector<8xf32>
  return %4 : vector<8xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
func.func @dots(%arg0: vector<2x8xf32>, %arg1: vector<2x8xf32>, %arg2: vector<8xf32>) -> vector<8xf32> {
  %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction", "parallel"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x8xf32>, vector<2x8xf32> into vector<8xf32>
  return %0 : vector<8xf32>
}

// OUTPUT:
func.func @dots(%arg0: vector<2x8xf32>, %arg1: vector<2x8xf32>, %arg2: vector<8xf32>) -> vector<8xf32> {
  %0 = vector.extract_strided_slice %arg0 {offsets = [0, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x8xf32> to vector<1x8xf32>
  %1 = vector.extract_strided_slice %arg1 {offsets = [0, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x8xf32> to vector<1x8xf32>
  %2 = arith.mulf %0, %1 : vector<1x8xf32>
  %3 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x8xf32> to vector<1x8xf32>
  %4 = vector.extract_strided_slice %arg1 {offsets = [1, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x8xf32> to vector<1x8xf32>
  %5 = arith.mulf %3, %4 : vector<1x8xf32>
  %6 = vector.multi_reduction <add>, %2, %arg2 [0] : vector<1x8xf32> to vector<8xf32>
  %7 = vector.multi_reduction <add>, %5, %6 [0] : vector<1x8xf32> to vector<8xf32>
  return %7 : vector<8xf32>
}

// OUTPUT:
func.func @dots(%arg0: vector<2x8xf32>, %arg1: vector<2x8xf32>, %arg2: vector<8xf32>) -> vector<8xf32> {
  %0 = arith.mulf %arg0, %arg1 : vector<2x8xf32>
  %1 = vector.extract %0[0] : vector<8xf32> from vector<2x8xf32>
  %2 = arith.addf %1, %arg2 : vector<8xf32>
  %3 = vector.extract %0[1] : vector<8xf32> from vector<2x8xf32>
  %4 = arith.addf %3, %2 : vector<8xf32>
  return %4 : vector<8xf32>
}

// -----
// pass: --vector-drop-unit-dims

func.func @double(%v: vector<1x8xf32>)
    -> vector<1x8xf32> {
  %r = arith.addf %v, %v : vector<1x8xf32>
  return %r : vector<1x8xf32>
}

// OUTPUT:
func.func @double(%arg0: vector<1x8xf32>) -> vector<1x8xf32> {
  %0 = vector.extract %arg0[0] : vector<8xf32> from vector<1x8xf32>
  %1 = vector.extract %arg0[0] : vector<8xf32> from vector<1x8xf32>
  %2 = arith.addf %0, %1 : vector<8xf32>
  %3 = vector.broadcast %2 : vector<8xf32> to vector<1x8xf32>
  return %3 : vector<1x8xf32>
}

// -----
// pass: --vector-scalarize-gathers

!pair = vector<2xf32>

func.func @pick(%m: memref<?xf32>, %at: vector<2xi32>,
                %mask: vector<2xi1>, %old: !pair)
    -> !pair {
  %c0 = arith.constant 0 : index
  %r = vector.gather %m[%c0] [%at], %mask, %old
    : memref<?xf32>, vector<2xi32>, vector<2xi1>,
      !pair into !pair
  return %r : !pair
}

// OUTPUT:
func.func @pick(%arg0: memref<?xf32>, %arg1: vector<2xi32>, %arg2: vector<2xi1>, %arg3: vector<2xf32>) -> vector<2xf32> {
  %0 = arith.index_cast %arg1 : vector<2xi32> to vector<2xindex>
  %1 = vector.extract %arg2[0] : i1 from vector<2xi1>
  %2 = scf.if %1 -> (vector<2xf32>) {
    %5 = vector.extract %0[0] : index from vector<2xindex>
    %6 = memref.load %arg0[%5] : memref<?xf32>
    %7 = vector.insert %6, %arg3 [0] : f32 into vector<2xf32>
    scf.yield %7 : vector<2xf32>
  } else {
    scf.yield %arg3 : vector<2xf32>
  }
  %3 = vector.extract %arg2[1] : i1 from vector<2xi1>
  %4 = scf.if %3 -> (vector<2xf32>) {
    %5 = vector.extract %0[1] : index from vector<2xindex>
    %6 = memref.load %arg0[%5] : memref<?xf32>
    %7 = vector.insert %6, %2 [1] : f32 into vector<2xf32>
    scf.yield %7 : vector<2xf32>
  } else {
    scf.yield %2 : vector<2xf32>
  }
  return %4 : vector<2xf32>
}

// -----
// pass: --convert-vector-to-llvm

func.func @sum(%x: f32, %v: vector<4xf32>) -> f32 {
  %xs = vector.broadcast %x : f32 to vector<4xf32>
  %w = vector.fma %xs, %v, %v : vector<4xf32>
  %r = vector.reduction <add>, %w
    : vector<4xf32> into f32
  return %r : f32
}

// OUTPUT:
func.func @sum(%arg0: f32, %arg1: vector<4xf32>) -> f32 {
  %0 = llvm.mlir.poison : vector<4xf32>
  %1 = llvm.mlir.constant(0 : i32) : i32
  %2 = llvm.insertelement %arg0, %0[%1 : i32] : vector<4xf32>
  %3 = llvm.shufflevector %2, %0 [0, 0, 0, 0] : vector<4xf32> 
  %4 = llvm.intr.fmuladd(%3, %arg1, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %5 = llvm.mlir.constant(-0.000000e+00 : f32) : f32
  %6 = "llvm.intr.vector.reduce.fadd"(%5, %4) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  return %6 : f32
}
