// pattern: transpose-after-read transpose-before-write
// pass: --convert-vector-to-scf
//
// Memory is then accessed along its rows. The `in_bounds` flags are permuted with the dimensions.

func.func @read(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad
      {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<?x?xf32>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

func.func @write(%m: memref<?x?x?xf32>, %i: index, %v: vector<2x3x4xf32>) {
  vector.transfer_write %v, %m[%i, %i, %i]
      {in_bounds = [true, false, false],
      permutation_map = affine_map<(i, j, k) -> (k, i, j)>} : vector<2x3x4xf32>,
      memref<?x?x?xf32>
  return
}

// OUTPUT:
func.func @read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [false, true]} : memref<?x?xf32>, vector<4x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  return %1 : vector<2x4xf32>
}
func.func @write(%arg0: memref<?x?x?xf32>, %arg1: index, %arg2: vector<2x3x4xf32>) {
  %0 = vector.transpose %arg2, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  vector.transfer_write %0, %arg0[%arg1, %arg1, %arg1] {in_bounds = [false, false, true]} : vector<3x4x2xf32>, memref<?x?x?xf32>
  return
}

// -----
// pattern: broadcast-after-read
// pass: --convert-vector-to-scf
//
// The row is read once.

func.func @rows(%buffer: memref<?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %rows = vector.transfer_read %buffer[%i], %pad
      {in_bounds = [true, false], permutation_map = affine_map<(i) -> (0, i)>}
      : memref<?xf32>, vector<2x4xf32>
  return %rows : vector<2x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<4xf32>
  %1 = vector.broadcast %0 : vector<4xf32> to vector<2x4xf32>
  return %1 : vector<2x4xf32>
}

// -----
// pattern: complete-write-dims
// pass: --convert-vector-to-scf
//
// The write of a column becomes a permuted write of a matrix, which `transpose-before-write` takes.

func.func @column(%m: memref<?x?xf32>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>) {
  vector.transfer_write %v, %m[%i, %i], %mask {permutation_map = affine_map<(i, j) -> (i)>}
      : vector<4xf32>, memref<?x?xf32>
  return
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1, d0)>
func.func @column(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi1>) {
  %0 = vector.broadcast %arg2 : vector<4xf32> to vector<1x4xf32>
  %1 = vector.broadcast %arg3 : vector<4xi1> to vector<1x4xi1>
  %2 = vector.transpose %1, [1, 0] : vector<1x4xi1> to vector<4x1xi1>
  vector.transfer_write %0, %arg0[%arg1, %arg1], %2 {in_bounds = [true, false], permutation_map = #map} : vector<1x4xf32>, memref<?x?xf32>
  return
}

// -----
// pattern: transfer-to-loops
// pass: --convert-vector-to-scf
//
// A loop's counter can't index a vector's rows, but it can index a buffer's. A row that is out of bounds gets the
// padding.

func.func @read(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %tile = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  return %tile : vector<2x4xf32>
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %alloca = memref.alloca() : memref<vector<2x4xf32>>
  %0 = vector.type_cast %alloca : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
  scf.for %arg3 = %c0 to %c2 step %c1 {
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %2 = affine.apply #map(%arg3)[%arg1]
    %3 = arith.cmpi sgt, %dim, %2 : index
    scf.if %3 {
      %4 = affine.apply #map(%arg3)[%arg1]
      %5 = vector.transfer_read %arg0[%4, %arg1], %arg2 : memref<?x?xf32>, vector<4xf32>
      memref.store %5, %0[%arg3] : memref<2xvector<4xf32>>
    } else {
      %4 = vector.broadcast %arg2 : f32 to vector<4xf32>
      memref.store %4, %0[%arg3] : memref<2xvector<4xf32>>
    }
  }
  %1 = memref.load %alloca[] : memref<vector<2x4xf32>>
  return %1 : vector<2x4xf32>
}

// -----
// pattern: transfer-to-loops
// pass: --convert-vector-to-scf
//
// A mask goes through a buffer of its own. A tensor is left alone by default.

func.func @write(%m: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>, %mask: vector<2x4xi1>) {
  vector.transfer_write %v, %m[%i, %i], %mask {in_bounds = [true, true]}
      : vector<2x4xf32>, memref<?x?xf32>
  return
}

func.func @tensor(%t: tensor<?x?xf32>, %i: index, %v: vector<2x4xf32>) -> tensor<?x?xf32> {
  %new = vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, tensor<?x?xf32>
  return %new : tensor<?x?xf32>
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @write(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x4xf32>, %arg3: vector<2x4xi1>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %alloca = memref.alloca() : memref<vector<2x4xf32>>
  %alloca_0 = memref.alloca() : memref<vector<2x4xi1>>
  memref.store %arg3, %alloca_0[] : memref<vector<2x4xi1>>
  memref.store %arg2, %alloca[] : memref<vector<2x4xf32>>
  %0 = vector.type_cast %alloca : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
  %1 = vector.type_cast %alloca_0 : memref<vector<2x4xi1>> to memref<2xvector<4xi1>>
  scf.for %arg4 = %c0 to %c2 step %c1 {
    %2 = affine.apply #map(%arg4)[%arg1]
    %3 = memref.load %1[%arg4] : memref<2xvector<4xi1>>
    %4 = memref.load %0[%arg4] : memref<2xvector<4xf32>>
    vector.transfer_write %4, %arg0[%2, %arg1], %3 {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  }
  return
}
func.func @tensor(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: vector<2x4xf32>) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %arg2, %arg0[%arg1, %arg1] : vector<2x4xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----
// pattern: transfer-to-loops
// pass: --convert-vector-to-scf=lower-tensors
//
// The loop carries the tensor from row to row.

func.func @write(%t: tensor<?x?xf32>, %i: index, %v: vector<2x4xf32>) -> tensor<?x?xf32> {
  %new = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]}
      : vector<2x4xf32>, tensor<?x?xf32>
  return %new : tensor<?x?xf32>
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @write(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: vector<2x4xf32>) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %alloca = memref.alloca() : memref<vector<2x4xf32>>
  memref.store %arg2, %alloca[] : memref<vector<2x4xf32>>
  %0 = vector.type_cast %alloca : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
  %1 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg0) -> (tensor<?x?xf32>) {
    %2 = affine.apply #map(%arg3)[%arg1]
    %3 = memref.load %0[%arg3] : memref<2xvector<4xf32>>
    %4 = vector.transfer_write %3, %arg4[%2, %arg1] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
    scf.yield %4 : tensor<?x?xf32>
  }
  return %1 : tensor<?x?xf32>
}

// -----
// pattern: unroll-transfer
// pass: --lower-vectors
//
// Without a loop, the vector stays in registers. Only rows that may be out of bounds need a branch.

func.func @read(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %tile = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false, true]}
      : memref<?x?xf32>, vector<2x4xf32>
  return %tile : vector<2x4xf32>
}

func.func @write(%m: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>, %mask: vector<2x4xi1>) {
  vector.transfer_write %v, %m[%i, %i], %mask {in_bounds = [true, true]}
      : vector<2x4xf32>, memref<?x?xf32>
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 1)>
func.func @read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.broadcast %arg2 : f32 to vector<2x4xf32>
  %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
  %1 = arith.cmpi sgt, %dim, %arg1 : index
  %2 = scf.if %1 -> (vector<2x4xf32>) {
    %6 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
    %7 = vector.insert %6, %0 [0] : vector<4xf32> into vector<2x4xf32>
    scf.yield %7 : vector<2x4xf32>
  } else {
    scf.yield %0 : vector<2x4xf32>
  }
  %dim_0 = memref.dim %arg0, %c0 : memref<?x?xf32>
  %3 = affine.apply #map()[%arg1]
  %4 = arith.cmpi sgt, %dim_0, %3 : index
  %5 = scf.if %4 -> (vector<2x4xf32>) {
    %6 = affine.apply #map()[%arg1]
    %7 = vector.transfer_read %arg0[%6, %arg1], %arg2 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
    %8 = vector.insert %7, %2 [1] : vector<4xf32> into vector<2x4xf32>
    scf.yield %8 : vector<2x4xf32>
  } else {
    scf.yield %2 : vector<2x4xf32>
  }
  return %5 : vector<2x4xf32>
}
func.func @write(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x4xf32>, %arg3: vector<2x4xi1>) {
  %0 = vector.extract %arg3[0] : vector<4xi1> from vector<2x4xi1>
  %1 = vector.extract %arg2[0] : vector<4xf32> from vector<2x4xf32>
  vector.transfer_write %1, %arg0[%arg1, %arg1], %0 {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  %2 = affine.apply #map()[%arg1]
  %3 = vector.extract %arg3[1] : vector<4xi1> from vector<2x4xi1>
  %4 = vector.extract %arg2[1] : vector<4xf32> from vector<2x4xf32>
  vector.transfer_write %4, %arg0[%2, %arg1], %3 {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  return
}

// -----
// pattern: transfer-to-scalar-loop
// pass: --convert-vector-to-scf
//
// The elements of a column, or of a strided buffer, are not adjacent, so no vector load or store reaches them.

func.func @column(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>)
    -> vector<4xf32> {
  %column = vector.transfer_read %m[%i, %i], %pad, %mask
      {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return %column : vector<4xf32>
}

func.func @strided(%evens: memref<8xf32, strided<[2]>>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %evens[%i] {in_bounds = [true]}
      : vector<4xf32>, memref<8xf32, strided<[2]>>
  return
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @column(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.broadcast %arg2 : f32 to vector<4xf32>
  %1 = scf.for %arg4 = %c0 to %c4 step %c1 iter_args(%arg5 = %0) -> (vector<4xf32>) {
    %2 = affine.apply #map(%arg4)[%arg1]
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %3 = affine.apply #map(%arg4)[%arg1]
    %4 = arith.cmpi sgt, %dim, %3 : index
    %5 = vector.extract %arg3[%arg4] : i1 from vector<4xi1>
    %6 = arith.andi %4, %5 : i1
    %7 = scf.if %6 -> (vector<4xf32>) {
      %8 = memref.load %arg0[%2, %arg1] : memref<?x?xf32>
      %9 = vector.insert %8, %arg5 [%arg4] : f32 into vector<4xf32>
      scf.yield %9 : vector<4xf32>
    } else {
      scf.yield %arg5 : vector<4xf32>
    }
    scf.yield %7 : vector<4xf32>
  }
  return %1 : vector<4xf32>
}
func.func @strided(%arg0: memref<8xf32, strided<[2]>>, %arg1: index, %arg2: vector<4xf32>) {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg3 = %c0 to %c4 step %c1 {
    %0 = affine.apply #map(%arg3)[%arg1]
    %1 = vector.extract %arg2[%arg3] : f32 from vector<4xf32>
    memref.store %1, %arg0[%0] : memref<8xf32, strided<[2]>>
  }
  return
}

// -----
// pattern: write-scalable-transpose
// pass: --convert-vector-to-scf=lower-scalable
//
// Each row to be written is made of one lane from each row of the source. A mask's first bound limits the loop.

func.func @whole(%m: memref<?x?xf32>, %i: index, %v: vector<2x[4]xf32>) {
  %turned = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %turned, %m[%i, %i] {in_bounds = [true, true]}
      : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

func.func @masked(%m: memref<?x?xf32>, %i: index, %v: vector<2x[4]xf32>) {
  %turned = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %mask = vector.constant_mask [4, 1] : vector<[4]x2xi1>
  vector.transfer_write %turned, %m[%i, %i], %mask {in_bounds = [true, true]}
      : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @whole(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x[4]xf32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.extract %arg2[0] : vector<[4]xf32> from vector<2x[4]xf32>
  %1 = vector.extract %arg2[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %vscale = vector.vscale
  %c4_vscale = arith.muli %vscale, %c4 : index
  scf.for %arg3 = %c0 to %c4_vscale step %c1 {
    %2 = vector.extract %0[%arg3] : f32 from vector<[4]xf32>
    %3 = vector.extract %1[%arg3] : f32 from vector<[4]xf32>
    %4 = affine.apply #map(%arg3)[%arg1]
    %5 = vector.from_elements %2, %3 : vector<2xf32>
    vector.transfer_write %5, %arg0[%4, %arg1] {in_bounds = [true]} : vector<2xf32>, memref<?x?xf32>
  }
  return
}
func.func @masked(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x[4]xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = vector.extract %arg2[0] : vector<[4]xf32> from vector<2x[4]xf32>
  %1 = vector.extract %arg2[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %vscale = vector.vscale
  %c4_vscale = arith.muli %vscale, %c4 : index
  %2 = vector.create_mask %c1 : vector<2xi1>
  scf.for %arg3 = %c0 to %c4_vscale step %c1 {
    %3 = vector.extract %0[%arg3] : f32 from vector<[4]xf32>
    %4 = vector.extract %1[%arg3] : f32 from vector<[4]xf32>
    %5 = affine.apply #map(%arg3)[%arg1]
    %6 = vector.from_elements %3, %4 : vector<2xf32>
    vector.transfer_write %6, %arg0[%5, %arg1], %2 {in_bounds = [true]} : vector<2xf32>, memref<?x?xf32>
  }
  return
}

// -----
// pattern: print-with-loops
// pass: --convert-vector-to-scf
//
// The runtime prints only scalars and punctuation. Integers of odd widths are widened first.

func.func @bits(%v: vector<2x3xi1>) {
  vector.print %v : vector<2x3xi1>
  return
}

// OUTPUT:
func.func @bits(%arg0: vector<2x3xi1>) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = arith.extui %arg0 : vector<2x3xi1> to vector<2x3xi8>
  %1 = vector.shape_cast %0 : vector<2x3xi8> to vector<6xi8>
  vector.print punctuation <open>
  scf.for %arg1 = %c0 to %c2 step %c1 {
    vector.print punctuation <open>
    scf.for %arg2 = %c0 to %c3 step %c1 {
      %3 = arith.muli %arg1, %c3 : index
      %4 = arith.addi %arg2, %3 : index
      %5 = vector.extract %1[%4] : i8 from vector<6xi8>
      vector.print %5 : i8 punctuation <no_punctuation>
      %6 = arith.cmpi ult, %arg2, %c2 : index
      scf.if %6 {
        vector.print punctuation <comma>
      }
    }
    vector.print punctuation <close>
    %2 = arith.cmpi ult, %arg1, %c1 : index
    scf.if %2 {
      vector.print punctuation <comma>
    }
  }
  vector.print punctuation <close>
  vector.print
  return
}

// -----
// pattern: transfer-to-scalar
// pass: --lower-vectors
//
// A vector of rank 0, or a splat, stands for one element of the buffer.

func.func @one(%buffer: memref<?xf32>, %i: index, %pad: f32, %point: vector<f32>)
    -> vector<4xf32> {
  %splat = vector.transfer_read %buffer[%i], %pad
      {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>}
      : memref<?xf32>, vector<4xf32>
  vector.transfer_write %point, %buffer[%i] : vector<f32>, memref<?xf32>
  return %splat : vector<4xf32>
}

// OUTPUT:
func.func @one(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<f32>) -> vector<4xf32> {
  %0 = memref.load %arg0[%arg1] : memref<?xf32>
  %1 = vector.broadcast %0 : f32 to vector<4xf32>
  %2 = vector.extract %arg3[] : f32 from vector<f32>
  memref.store %2, %arg0[%arg1] : memref<?xf32>
  return %1 : vector<4xf32>
}

// -----
// pattern: transfer-to-load-store
// pass: --lower-vectors
//
// A masked read takes its padding as the passthru value. A transfer that may be out of bounds, or is strided, stays.

func.func @plain(%buffer: memref<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) {
  %all = vector.transfer_read %buffer[%i], %pad {in_bounds = [true]}
      : memref<?xf32>, vector<4xf32>
  %some = vector.transfer_read %buffer[%i], %pad, %mask {in_bounds = [true]}
      : memref<?xf32>, vector<4xf32>
  vector.transfer_write %some, %buffer[%i] {in_bounds = [true]}
      : vector<4xf32>, memref<?xf32>
  vector.transfer_write %all, %buffer[%i], %mask {in_bounds = [true]}
      : vector<4xf32>, memref<?xf32>
  return
}

func.func @not_plain(%m: memref<?x?xf32>, %i: index, %pad: f32)
    -> (vector<4xf32>, vector<4xf32>) {
  %unchecked = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<4xf32>
  %column = vector.transfer_read %m[%i, %i], %pad
      {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : memref<?x?xf32>, vector<4xf32>
  return %unchecked, %column : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0)>
func.func @plain(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) {
  %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<4xf32>
  %1 = vector.broadcast %arg2 : f32 to vector<4xf32>
  %2 = vector.maskedload %arg0[%arg1], %arg3, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.store %2, %arg0[%arg1] : memref<?xf32>, vector<4xf32>
  vector.maskedstore %arg0[%arg1], %arg3, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}
func.func @not_plain(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true], permutation_map = #map} : memref<?x?xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// -----
// pattern: split-full-and-partial
// pass: --vector-split-transfers
//
// The branch picks the buffer and the indices, and one read without checks follows it.

func.func @read(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %tile = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  return %tile : vector<2x4xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 2)>
#map1 = affine_map<()[s0] -> (s0 + 4)>
func.func @read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<2x4xf32>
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
    %7 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<2x4xf32>
    %8 = vector.type_cast %alloca : memref<2x4xf32> to memref<vector<2x4xf32>>
    memref.store %7, %8[] : memref<vector<2x4xf32>>
    %cast = memref.cast %alloca : memref<2x4xf32> to memref<?x?xf32>
    scf.yield %cast, %c0, %c0 : memref<?x?xf32>, index, index
  }
  %6 = vector.transfer_read %5#0[%5#1, %5#2], %arg2 {in_bounds = [true, true]} : memref<?x?xf32>, vector<2x4xf32>
  return %6 : vector<2x4xf32>
}

// -----
// pattern: split-full-and-partial
// pass: --vector-split-transfers
//
// A partial tile is written to the stack, and moved on from there. A row of 3 is padded in memory, so it needs a
// transfer, not a cast.

func.func @write(%buffer: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %buffer[%i] : vector<4xf32>, memref<?xf32>
  return
}

func.func @odd(%buffer: memref<?xf32>, %i: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %buffer[%i], %pad : memref<?xf32>, vector<3xf32>
  vector.transfer_write %v, %buffer[%c0] : vector<3xf32>, memref<?xf32>
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 4)>
#map1 = affine_map<()[s0] -> (s0 + 3)>
func.func @write(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xf32>) {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
  %0 = affine.apply #map()[%arg1]
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %1 = arith.cmpi sle, %0, %dim : index
  %2:2 = scf.if %1 -> (memref<?xf32>, index) {
    scf.yield %arg0, %arg1 : memref<?xf32>, index
  } else {
    %cast = memref.cast %alloca : memref<4xf32> to memref<?xf32>
    scf.yield %cast, %c0 : memref<?xf32>, index
  }
  vector.transfer_write %arg2, %2#0[%2#1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %3 = arith.xori %1, %true : i1
  scf.if %3 {
    %4 = vector.type_cast %alloca : memref<4xf32> to memref<vector<4xf32>>
    %5 = memref.load %4[] : memref<vector<4xf32>>
    vector.transfer_write %5, %arg0[%arg1] : vector<4xf32>, memref<?xf32>
  }
  return
}
func.func @odd(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %0 = ub.poison : f32
  %true = arith.constant true
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<3xf32>
  %alloca_0 = memref.alloca() {alignment = 32 : i64} : memref<3xf32>
  %1 = affine.apply #map1()[%arg1]
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %2 = arith.cmpi sle, %1, %dim : index
  %3:2 = scf.if %2 -> (memref<?xf32>, index) {
    scf.yield %arg0, %arg1 : memref<?xf32>, index
  } else {
    %8 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<3xf32>
    vector.transfer_write %8, %alloca[%c0] {in_bounds = [true]} : vector<3xf32>, memref<3xf32>
    %cast = memref.cast %alloca : memref<3xf32> to memref<?xf32>
    scf.yield %cast, %c0 : memref<?xf32>, index
  }
  %4 = vector.transfer_read %3#0[%3#1], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<3xf32>
  %dim_1 = memref.dim %arg0, %c0 : memref<?xf32>
  %5 = arith.cmpi sge, %dim_1, %c3 : index
  %6:2 = scf.if %5 -> (memref<?xf32>, index) {
    scf.yield %arg0, %c0 : memref<?xf32>, index
  } else {
    %cast = memref.cast %alloca_0 : memref<3xf32> to memref<?xf32>
    scf.yield %cast, %c0 : memref<?xf32>, index
  }
  vector.transfer_write %4, %6#0[%6#1] {in_bounds = [true]} : vector<3xf32>, memref<?xf32>
  %7 = arith.xori %5, %true : i1
  scf.if %7 {
    %8 = vector.transfer_read %alloca_0[%c0], %0 {in_bounds = [true]} : memref<3xf32>, vector<3xf32>
    vector.transfer_write %8, %arg0[%c0] : vector<3xf32>, memref<?xf32>
  }
  return
}

// -----
// pattern: split-full-and-partial
// pass: --vector-split-transfers=copy
//
// The part that is in bounds is copied through a view. For a read, the tile is filled with the padding first.

func.func @read(%buffer: memref<?xf32, strided<[1], offset: ?>>, %i: index, %pad: f32)
    -> vector<4xf32> {
  %v = vector.transfer_read %buffer[%i], %pad
      : memref<?xf32, strided<[1], offset: ?>>, vector<4xf32>
  return %v : vector<4xf32>
}

func.func @write(%buffer: memref<?xf32, 1>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %buffer[%i] : vector<4xf32>, memref<?xf32, 1>
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 4)>
#map1 = affine_map<()[s0, s1] -> (s0 - s1, 4)>
func.func @read(%arg0: memref<?xf32, strided<[1], offset: ?>>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
  %0 = affine.apply #map()[%arg1]
  %dim = memref.dim %arg0, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %1 = arith.cmpi sle, %0, %dim : index
  %2:2 = scf.if %1 -> (memref<?xf32, strided<[1], offset: ?>>, index) {
    scf.yield %arg0, %arg1 : memref<?xf32, strided<[1], offset: ?>>, index
  } else {
    %dim_0 = memref.dim %arg0, %c0 : memref<?xf32, strided<[1], offset: ?>>
    %4 = affine.min #map1()[%dim_0, %arg1]
    %5 = arith.maxsi %4, %c0 : index
    %subview = memref.subview %arg0[%arg1] [%5] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
    %subview_1 = memref.subview %alloca[0] [%5] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
    linalg.fill ins(%arg2 : f32) outs(%alloca : memref<4xf32>)
    memref.copy %subview, %subview_1 : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>>
    %cast = memref.cast %alloca : memref<4xf32> to memref<?xf32, strided<[1], offset: ?>>
    scf.yield %cast, %c0 : memref<?xf32, strided<[1], offset: ?>>, index
  }
  %3 = vector.transfer_read %2#0[%2#1], %arg2 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<4xf32>
  return %3 : vector<4xf32>
}
func.func @write(%arg0: memref<?xf32, 1>, %arg1: index, %arg2: vector<4xf32>) {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
  %0 = affine.apply #map()[%arg1]
  %dim = memref.dim %arg0, %c0 : memref<?xf32, 1>
  %1 = arith.cmpi sle, %0, %dim : index
  %2:2 = scf.if %1 -> (memref<?xf32, strided<[1]>>, index) {
    %memspacecast = memref.memory_space_cast %arg0 : memref<?xf32, 1> to memref<?xf32>
    %cast = memref.cast %memspacecast : memref<?xf32> to memref<?xf32, strided<[1]>>
    scf.yield %cast, %arg1 : memref<?xf32, strided<[1]>>, index
  } else {
    %cast = memref.cast %alloca : memref<4xf32> to memref<?xf32, strided<[1]>>
    scf.yield %cast, %c0 : memref<?xf32, strided<[1]>>, index
  }
  vector.transfer_write %arg2, %2#0[%2#1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32, strided<[1]>>
  %3 = arith.xori %1, %true : i1
  scf.if %3 {
    %dim_0 = memref.dim %arg0, %c0 : memref<?xf32, 1>
    %4 = affine.min #map1()[%dim_0, %arg1]
    %5 = arith.maxsi %4, %c0 : index
    %subview = memref.subview %arg0[%arg1] [%5] [1] : memref<?xf32, 1> to memref<?xf32, strided<[1], offset: ?>, 1>
    %subview_1 = memref.subview %alloca[0] [%5] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
    memref.copy %subview_1, %subview : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>, 1>
  }
  return
}

// -----
// pattern: unroll-transfer
// pass: --convert-vector-to-scf='full-unroll lower-tensors'
//
// Each row is written to the tensor that the last one gave. A transfer within a `vector.mask` needs
// `--lower-vector-mask` first.

func.func @write(%t: tensor<?x?xf32>, %i: index, %v: vector<2x4xf32>) -> tensor<?x?xf32> {
  %new = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]}
      : vector<2x4xf32>, tensor<?x?xf32>
  return %new : tensor<?x?xf32>
}

func.func @masked(%m: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>,
    %mask: vector<2x4xi1>) {
  vector.mask %mask {
    vector.transfer_write %v, %m[%i, %i] : vector<2x4xf32>, memref<?x?xf32>
  } : vector<2x4xi1>
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 1)>
func.func @write(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: vector<2x4xf32>) -> tensor<?x?xf32> {
  %0 = vector.extract %arg2[0] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.transfer_write %0, %arg0[%arg1, %arg1] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  %2 = affine.apply #map()[%arg1]
  %3 = vector.extract %arg2[1] : vector<4xf32> from vector<2x4xf32>
  %4 = vector.transfer_write %3, %1[%2, %arg1] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  return %4 : tensor<?x?xf32>
}
func.func @masked(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x4xf32>, %arg3: vector<2x4xi1>) {
  vector.mask %arg3 { vector.transfer_write %arg2, %arg0[%arg1, %arg1] : vector<2x4xf32>, memref<?x?xf32> } : vector<2x4xi1>
  return
}

// -----
// pattern: unroll-transfer
// pass: --convert-vector-to-scf=full-unroll
//
// A mask has no dimension for a broadcast, so each repetition has the whole of it.

func.func @rows(%buffer: memref<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>)
    -> vector<2x4xf32> {
  %rows = vector.transfer_read %buffer[%i], %pad, %mask
      {in_bounds = [true, true], permutation_map = affine_map<(i) -> (0, i)>}
      : memref<?xf32>, vector<2x4xf32>
  return %rows : vector<2x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) -> vector<2x4xf32> {
  %0 = vector.broadcast %arg2 : f32 to vector<2x4xf32>
  %1 = vector.transfer_read %arg0[%arg1], %arg2, %arg3 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  %2 = vector.insert %1, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %3 = vector.transfer_read %arg0[%arg1], %arg2, %arg3 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  %4 = vector.insert %3, %2 [1] : vector<4xf32> into vector<2x4xf32>
  return %4 : vector<2x4xf32>
}

// -----
// pattern: write-scalable-transpose
// pass: --convert-vector-to-scf='lower-scalable lower-tensors'
//
// On a tensor, the loop carries the result. A write that may be out of bounds stays.

func.func @tensor(%t: tensor<?x?xf32>, %i: index, %v: vector<1x[4]xf32>)
    -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %turned = vector.transpose %v, [1, 0] : vector<1x[4]xf32> to vector<[4]x1xf32>
  %new = vector.transfer_write %turned, %t[%i, %i] {in_bounds = [true, true]}
      : vector<[4]x1xf32>, tensor<?x?xf32>
  %stays = vector.transfer_write %turned, %t[%i, %i] : vector<[4]x1xf32>, tensor<?x?xf32>
  return %new, %stays : tensor<?x?xf32>, tensor<?x?xf32>
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @tensor(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: vector<1x[4]xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transpose %arg2, [1, 0] : vector<1x[4]xf32> to vector<[4]x1xf32>
  %1 = vector.extract %arg2[0] : vector<[4]xf32> from vector<1x[4]xf32>
  %vscale = vector.vscale
  %c4_vscale = arith.muli %vscale, %c4 : index
  %2 = scf.for %arg3 = %c0 to %c4_vscale step %c1 iter_args(%arg4 = %arg0) -> (tensor<?x?xf32>) {
    %4 = vector.extract %1[%arg3] : f32 from vector<[4]xf32>
    %5 = affine.apply #map(%arg3)[%arg1]
    %6 = vector.from_elements %4 : vector<1xf32>
    %7 = vector.transfer_write %6, %arg4[%5, %arg1] {in_bounds = [true]} : vector<1xf32>, tensor<?x?xf32>
    scf.yield %7 : tensor<?x?xf32>
  }
  %3 = vector.transfer_write %0, %arg0[%arg1, %arg1] : vector<[4]x1xf32>, tensor<?x?xf32>
  return %2, %3 : tensor<?x?xf32>, tensor<?x?xf32>
}

// -----
// pattern: print-with-loops
// pass: --convert-vector-to-scf
//
// The loop over a scalable row runs to a multiple of vscale. A scalable matrix can't be flattened, so it stays.

func.func @scalable(%row: vector<[4]xf32>, %m: vector<2x[4]xf32>) {
  vector.print %row : vector<[4]xf32>
  vector.print %m : vector<2x[4]xf32>
  return
}

// OUTPUT:
func.func @scalable(%arg0: vector<[4]xf32>, %arg1: vector<2x[4]xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %c4_vscale = arith.muli %vscale, %c4 : index
  %0 = arith.subi %c4_vscale, %c1 : index
  vector.print punctuation <open>
  scf.for %arg2 = %c0 to %c4_vscale step %c1 {
    %1 = vector.extract %arg0[%arg2] : f32 from vector<[4]xf32>
    vector.print %1 : f32 punctuation <no_punctuation>
    %2 = arith.cmpi ult, %arg2, %0 : index
    scf.if %2 {
      vector.print punctuation <comma>
    }
  }
  vector.print punctuation <close>
  vector.print
  vector.print %arg1 : vector<2x[4]xf32>
  return
}

// -----
// pattern: transfer-to-load-store
// pass: --lower-vectors
//
// A repeated element is loaded once. A matrix, a tensor, and bytes read as floats need other patterns first, or have
// none.

func.func @splat(%buffer: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %splat = vector.transfer_read %buffer[%i], %pad
      {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>}
      : memref<?xf32>, vector<4xf32>
  return %splat : vector<4xf32>
}

func.func @others(%m: memref<?x?xf32>, %t: tensor<?xf32>, %bytes: memref<?xi8>, %i: index,
    %v: vector<4xf32>, %tile: vector<2x4xf32>) -> tensor<?xf32> {
  vector.transfer_write %tile, %m[%i, %i] {in_bounds = [true, true]}
      : vector<2x4xf32>, memref<?x?xf32>
  %new = vector.transfer_write %v, %t[%i] {in_bounds = [true]}
      : vector<4xf32>, tensor<?xf32>
  vector.transfer_write %v, %bytes[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xi8>
  return %new : tensor<?xf32>
}

// OUTPUT:
func.func @splat(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<1xf32>
  %1 = vector.broadcast %0 : vector<1xf32> to vector<4xf32>
  return %1 : vector<4xf32>
}
func.func @others(%arg0: memref<?x?xf32>, %arg1: tensor<?xf32>, %arg2: memref<?xi8>, %arg3: index, %arg4: vector<4xf32>, %arg5: vector<2x4xf32>) -> tensor<?xf32> {
  vector.transfer_write %arg5, %arg0[%arg3, %arg3] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x?xf32>
  %0 = vector.transfer_write %arg4, %arg1[%arg3] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  vector.transfer_write %arg4, %arg2[%arg3] {in_bounds = [true]} : vector<4xf32>, memref<?xi8>
  return %0 : tensor<?xf32>
}

// -----
// pattern: split-full-and-partial
// pass: --vector-split-transfers
//
// Only the dimensions that may be out of bounds are tested. A masked transfer, or one on a tensor, is not split.

func.func @rows_fit(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %tile = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, false]}
      : memref<?x?xf32>, vector<2x4xf32>
  return %tile : vector<2x4xf32>
}

func.func @others(%buffer: memref<?xf32>, %t: tensor<?xf32>, %i: index, %pad: f32,
    %mask: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>) {
  %masked = vector.transfer_read %buffer[%i], %pad, %mask : memref<?xf32>, vector<4xf32>
  %of_tensor = vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32>
  return %masked, %of_tensor : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 4)>
func.func @rows_fit(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<2x4xf32>
  %0 = affine.apply #map()[%arg1]
  %dim = memref.dim %arg0, %c1 : memref<?x?xf32>
  %1 = arith.cmpi sle, %0, %dim : index
  %2:3 = scf.if %1 -> (memref<?x?xf32>, index, index) {
    scf.yield %arg0, %arg1, %arg1 : memref<?x?xf32>, index, index
  } else {
    %4 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true, false]} : memref<?x?xf32>, vector<2x4xf32>
    %5 = vector.type_cast %alloca : memref<2x4xf32> to memref<vector<2x4xf32>>
    memref.store %4, %5[] : memref<vector<2x4xf32>>
    %cast = memref.cast %alloca : memref<2x4xf32> to memref<?x?xf32>
    scf.yield %cast, %c0, %c0 : memref<?x?xf32>, index, index
  }
  %3 = vector.transfer_read %2#0[%2#1, %2#2], %arg2 {in_bounds = [true, true]} : memref<?x?xf32>, vector<2x4xf32>
  return %3 : vector<2x4xf32>
}
func.func @others(%arg0: memref<?xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: f32, %arg4: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.transfer_read %arg0[%arg2], %arg3, %arg4 : memref<?xf32>, vector<4xf32>
  %1 = vector.transfer_read %arg1[%arg2], %arg3 : tensor<?xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}
