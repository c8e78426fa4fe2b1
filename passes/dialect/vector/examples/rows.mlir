// pattern: unroll-bitcast unroll-fma
// pass: --lower-vectors
//
// A register holds one row, so an op on a matrix becomes one op for each row.

func.func @bits(%m: vector<2x2xi32>) -> vector<2x4xi16> {
  %halves = vector.bitcast %m : vector<2x2xi32> to vector<2x4xi16>
  return %halves : vector<2x4xi16>
}

func.func @multiply_add(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %c: vector<2x4xf32>)
    -> vector<2x4xf32> {
  %sum = vector.fma %a, %b, %c : vector<2x4xf32>
  return %sum : vector<2x4xf32>
}

// OUTPUT:
func.func @bits(%arg0: vector<2x2xi32>) -> vector<2x4xi16> {
  %0 = ub.poison : vector<2x4xi16>
  %1 = vector.extract %arg0[0] : vector<2xi32> from vector<2x2xi32>
  %2 = vector.bitcast %1 : vector<2xi32> to vector<4xi16>
  %3 = vector.insert %2, %0 [0] : vector<4xi16> into vector<2x4xi16>
  %4 = vector.extract %arg0[1] : vector<2xi32> from vector<2x2xi32>
  %5 = vector.bitcast %4 : vector<2xi32> to vector<4xi16>
  %6 = vector.insert %5, %3 [1] : vector<4xi16> into vector<2x4xi16>
  return %6 : vector<2x4xi16>
}
func.func @multiply_add(%arg0: vector<2x4xf32>, %arg1: vector<2x4xf32>, %arg2: vector<2x4xf32>) -> vector<2x4xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x4xf32>
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %arg1[0] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.extract %arg2[0] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.fma %0, %1, %2 : vector<4xf32>
  %4 = vector.insert %3, %cst [0] : vector<4xf32> into vector<2x4xf32>
  %5 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %6 = vector.extract %arg1[1] : vector<4xf32> from vector<2x4xf32>
  %7 = vector.extract %arg2[1] : vector<4xf32> from vector<2x4xf32>
  %8 = vector.fma %5, %6, %7 : vector<4xf32>
  %9 = vector.insert %8, %4 [1] : vector<4xf32> into vector<2x4xf32>
  return %9 : vector<2x4xf32>
}

// -----
// pattern: unroll-interleave unroll-deinterleave
// pass: --lower-vectors
//
// Elements move only within their row, so each row is done by itself.

func.func @zip(%a: vector<2x2xf32>, %b: vector<2x2xf32>) -> vector<2x4xf32> {
  %pairs = vector.interleave %a, %b : vector<2x2xf32> -> vector<2x4xf32>
  return %pairs : vector<2x4xf32>
}

func.func @unzip(%pairs: vector<2x4xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %evens, %odds = vector.deinterleave %pairs : vector<2x4xf32> -> vector<2x2xf32>
  return %evens, %odds : vector<2x2xf32>, vector<2x2xf32>
}

// OUTPUT:
func.func @zip(%arg0: vector<2x2xf32>, %arg1: vector<2x2xf32>) -> vector<2x4xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x4xf32>
  %0 = vector.extract %arg0[0] : vector<2xf32> from vector<2x2xf32>
  %1 = vector.extract %arg1[0] : vector<2xf32> from vector<2x2xf32>
  %2 = vector.interleave %0, %1 : vector<2xf32> -> vector<4xf32>
  %3 = vector.insert %2, %cst [0] : vector<4xf32> into vector<2x4xf32>
  %4 = vector.extract %arg0[1] : vector<2xf32> from vector<2x2xf32>
  %5 = vector.extract %arg1[1] : vector<2xf32> from vector<2x2xf32>
  %6 = vector.interleave %4, %5 : vector<2xf32> -> vector<4xf32>
  %7 = vector.insert %6, %3 [1] : vector<4xf32> into vector<2x4xf32>
  return %7 : vector<2x4xf32>
}
func.func @unzip(%arg0: vector<2x4xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %cst = arith.constant dense<0.000000e+00> : vector<2x2xf32>
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %res1, %res2 = vector.deinterleave %0 : vector<4xf32> -> vector<2xf32>
  %1 = vector.insert %res1, %cst [0] : vector<2xf32> into vector<2x2xf32>
  %2 = vector.insert %res2, %cst [0] : vector<2xf32> into vector<2x2xf32>
  %3 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %res1_0, %res2_1 = vector.deinterleave %3 : vector<4xf32> -> vector<2xf32>
  %4 = vector.insert %res1_0, %1 [1] : vector<2xf32> into vector<2x2xf32>
  %5 = vector.insert %res2_1, %2 [1] : vector<2xf32> into vector<2x2xf32>
  return %4, %5 : vector<2x2xf32>, vector<2x2xf32>
}

// -----
// pattern: unroll-from-elements unroll-to-elements
// pass: --lower-vectors
//
// A matrix is built, or taken apart, one row at a time.

func.func @reverse(%m: vector<2x2xf32>) -> vector<2x2xf32> {
  %a, %b, %c, %d = vector.to_elements %m : vector<2x2xf32>
  %reversed = vector.from_elements %d, %c, %b, %a : vector<2x2xf32>
  return %reversed : vector<2x2xf32>
}

// OUTPUT:
func.func @reverse(%arg0: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = ub.poison : vector<2x2xf32>
  %1 = vector.extract %arg0[0] : vector<2xf32> from vector<2x2xf32>
  %2:2 = vector.to_elements %1 : vector<2xf32>
  %3 = vector.extract %arg0[1] : vector<2xf32> from vector<2x2xf32>
  %4:2 = vector.to_elements %3 : vector<2xf32>
  %5 = vector.from_elements %4#1, %4#0 : vector<2xf32>
  %6 = vector.insert %5, %0 [0] : vector<2xf32> into vector<2x2xf32>
  %7 = vector.from_elements %2#1, %2#0 : vector<2xf32>
  %8 = vector.insert %7, %6 [1] : vector<2xf32> into vector<2x2xf32>
  return %8 : vector<2x2xf32>
}

// -----
// pattern: unroll-broadcast
// pass: --lower-vectors
//
// What is left are broadcasts of scalars to rows, which are one instruction each.

func.func @rows(%row: vector<4xf32>) -> vector<2x4xf32> {
  %rows = vector.broadcast %row : vector<4xf32> to vector<2x4xf32>
  return %rows : vector<2x4xf32>
}

func.func @columns(%column: vector<2x1xf32>) -> vector<2x4xf32> {
  %columns = vector.broadcast %column : vector<2x1xf32> to vector<2x4xf32>
  return %columns : vector<2x4xf32>
}

func.func @stretched(%row: vector<1x4xf32>) -> vector<2x4xf32> {
  %rows = vector.broadcast %row : vector<1x4xf32> to vector<2x4xf32>
  return %rows : vector<2x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: vector<4xf32>) -> vector<2x4xf32> {
  %0 = ub.poison : vector<2x4xf32>
  %1 = vector.insert %arg0, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %2 = vector.insert %arg0, %1 [1] : vector<4xf32> into vector<2x4xf32>
  return %2 : vector<2x4xf32>
}
func.func @columns(%arg0: vector<2x1xf32>) -> vector<2x4xf32> {
  %0 = ub.poison : vector<2x4xf32>
  %1 = vector.extract %arg0[0, 0] : f32 from vector<2x1xf32>
  %2 = vector.broadcast %1 : f32 to vector<4xf32>
  %3 = vector.insert %2, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %4 = vector.extract %arg0[1, 0] : f32 from vector<2x1xf32>
  %5 = vector.broadcast %4 : f32 to vector<4xf32>
  %6 = vector.insert %5, %3 [1] : vector<4xf32> into vector<2x4xf32>
  return %6 : vector<2x4xf32>
}
func.func @stretched(%arg0: vector<1x4xf32>) -> vector<2x4xf32> {
  %0 = ub.poison : vector<2x4xf32>
  %1 = vector.extract %arg0[0] : vector<4xf32> from vector<1x4xf32>
  %2 = vector.insert %1, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %3 = vector.insert %1, %2 [1] : vector<4xf32> into vector<2x4xf32>
  return %3 : vector<2x4xf32>
}

// -----
// pattern: step-to-constant
// pass: --lower-vectors
//
// The length of a scalable step is unknown, so it stays.

func.func @steps() -> (vector<4xindex>, vector<[4]xindex>) {
  %fixed = vector.step : vector<4xindex>
  %scalable = vector.step : vector<[4]xindex>
  return %fixed, %scalable : vector<4xindex>, vector<[4]xindex>
}

// OUTPUT:
func.func @steps() -> (vector<4xindex>, vector<[4]xindex>) {
  %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xindex>
  %0 = vector.step : vector<[4]xindex>
  return %cst, %0 : vector<4xindex>, vector<[4]xindex>
}

// -----
// pattern: unroll-gather
// pass: --lower-vectors
//
// Each row has its own offsets, and all count from the same place.

func.func @gather(%buffer: memref<16xf32>, %i: index, %offsets: vector<2x4xi32>,
    %mask: vector<2x4xi1>, %else: vector<2x4xf32>) -> vector<2x4xf32> {
  %v = vector.gather %buffer[%i] [%offsets], %mask, %else
      : memref<16xf32>, vector<2x4xi32>, vector<2x4xi1>, vector<2x4xf32>
      into vector<2x4xf32>
  return %v : vector<2x4xf32>
}

// OUTPUT:
func.func @gather(%arg0: memref<16xf32>, %arg1: index, %arg2: vector<2x4xi32>, %arg3: vector<2x4xi1>, %arg4: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = ub.poison : vector<2x4xf32>
  %1 = vector.extract %arg2[0] : vector<4xi32> from vector<2x4xi32>
  %2 = vector.extract %arg3[0] : vector<4xi1> from vector<2x4xi1>
  %3 = vector.extract %arg4[0] : vector<4xf32> from vector<2x4xf32>
  %4 = vector.gather %arg0[%arg1] [%1], %2, %3 : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %5 = vector.insert %4, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %6 = vector.extract %arg2[1] : vector<4xi32> from vector<2x4xi32>
  %7 = vector.extract %arg3[1] : vector<4xi1> from vector<2x4xi1>
  %8 = vector.extract %arg4[1] : vector<4xf32> from vector<2x4xf32>
  %9 = vector.gather %arg0[%arg1] [%6], %7, %8 : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %10 = vector.insert %9, %5 [1] : vector<4xf32> into vector<2x4xf32>
  return %10 : vector<2x4xf32>
}

// -----
// pattern: unroll-access
// pass: --lower-vectors
//
// The rows of a load or store are in consecutive rows of the buffer. Those of a scatter all count from one place.

func.func @copy(%from: memref<8x8xf32>, %to: memref<8x8xf32>, %i: index) {
  %tile = vector.load %from[%i, %i] : memref<8x8xf32>, vector<2x4xf32>
  vector.store %tile, %to[%i, %i] : memref<8x8xf32>, vector<2x4xf32>
  return
}

func.func @scatter(%buffer: memref<16xf32>, %i: index, %offsets: vector<2x4xi32>,
    %mask: vector<2x4xi1>, %v: vector<2x4xf32>) {
  vector.scatter %buffer[%i] [%offsets], %mask, %v
      : memref<16xf32>, vector<2x4xi32>, vector<2x4xi1>, vector<2x4xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: index) {
  %c1 = arith.constant 1 : index
  %0 = vector.load %arg0[%arg2, %arg2] : memref<8x8xf32>, vector<4xf32>
  %1 = arith.addi %arg2, %c1 : index
  %2 = vector.load %arg0[%1, %arg2] : memref<8x8xf32>, vector<4xf32>
  vector.store %0, %arg1[%arg2, %arg2] : memref<8x8xf32>, vector<4xf32>
  %3 = arith.addi %arg2, %c1 : index
  vector.store %2, %arg1[%3, %arg2] : memref<8x8xf32>, vector<4xf32>
  return
}
func.func @scatter(%arg0: memref<16xf32>, %arg1: index, %arg2: vector<2x4xi32>, %arg3: vector<2x4xi1>, %arg4: vector<2x4xf32>) {
  %0 = vector.extract %arg2[0] : vector<4xi32> from vector<2x4xi32>
  %1 = vector.extract %arg3[0] : vector<4xi1> from vector<2x4xi1>
  %2 = vector.extract %arg4[0] : vector<4xf32> from vector<2x4xf32>
  vector.scatter %arg0[%arg1] [%0], %1, %2 : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %3 = vector.extract %arg2[1] : vector<4xi32> from vector<2x4xi32>
  %4 = vector.extract %arg3[1] : vector<4xi1> from vector<2x4xi1>
  %5 = vector.extract %arg4[1] : vector<4xf32> from vector<2x4xf32>
  vector.scatter %arg0[%arg1] [%3], %4, %5 : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// pattern: gather-to-branches
// pass: --vector-scalarize-gathers
//
// A lane that is off must not touch memory, so each has a branch.

func.func @gather(%buffer: memref<8xf32>, %i: index, %offsets: vector<2xi32>,
    %mask: vector<2xi1>, %else: vector<2xf32>) -> vector<2xf32> {
  %v = vector.gather %buffer[%i] [%offsets], %mask, %else
      : memref<8xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %v : vector<2xf32>
}

func.func @scatter(%buffer: memref<8xf32>, %i: index, %offsets: vector<1xindex>,
    %mask: vector<1xi1>, %v: vector<1xf32>) {
  vector.scatter %buffer[%i] [%offsets], %mask, %v
      : memref<8xf32>, vector<1xindex>, vector<1xi1>, vector<1xf32>
  return
}

// OUTPUT:
func.func @gather(%arg0: memref<8xf32>, %arg1: index, %arg2: vector<2xi32>, %arg3: vector<2xi1>, %arg4: vector<2xf32>) -> vector<2xf32> {
  %0 = arith.index_cast %arg2 : vector<2xi32> to vector<2xindex>
  %1 = vector.extract %arg3[0] : i1 from vector<2xi1>
  %2 = scf.if %1 -> (vector<2xf32>) {
    %5 = vector.extract %0[0] : index from vector<2xindex>
    %6 = arith.addi %arg1, %5 : index
    %7 = memref.load %arg0[%6] : memref<8xf32>
    %8 = vector.insert %7, %arg4 [0] : f32 into vector<2xf32>
    scf.yield %8 : vector<2xf32>
  } else {
    scf.yield %arg4 : vector<2xf32>
  }
  %3 = vector.extract %arg3[1] : i1 from vector<2xi1>
  %4 = scf.if %3 -> (vector<2xf32>) {
    %5 = vector.extract %0[1] : index from vector<2xindex>
    %6 = arith.addi %arg1, %5 : index
    %7 = memref.load %arg0[%6] : memref<8xf32>
    %8 = vector.insert %7, %2 [1] : f32 into vector<2xf32>
    scf.yield %8 : vector<2xf32>
  } else {
    scf.yield %2 : vector<2xf32>
  }
  return %4 : vector<2xf32>
}
func.func @scatter(%arg0: memref<8xf32>, %arg1: index, %arg2: vector<1xindex>, %arg3: vector<1xi1>, %arg4: vector<1xf32>) {
  %0 = vector.extract %arg3[0] : i1 from vector<1xi1>
  scf.if %0 {
    %1 = vector.extract %arg2[0] : index from vector<1xindex>
    %2 = arith.addi %arg1, %1 : index
    %3 = vector.extract %arg4[0] : f32 from vector<1xf32>
    memref.store %3, %arg0[%2] : memref<8xf32>
  } else {
  }
  return
}

// -----
// pattern: gather-to-branches
// pass: --vector-scalarize-gathers
//
// An offset may lead into another row, so the indices are made linear and then split again.

func.func @gather(%t: tensor<4x8xf32>, %i: index, %offsets: vector<1xindex>,
    %mask: vector<1xi1>, %else: vector<1xf32>) -> vector<1xf32> {
  %v = vector.gather %t[%i, %i] [%offsets], %mask, %else
      : tensor<4x8xf32>, vector<1xindex>, vector<1xi1>, vector<1xf32> into vector<1xf32>
  return %v : vector<1xf32>
}

func.func @scatter(%t: tensor<8xf32>, %i: index, %offsets: vector<1xindex>,
    %mask: vector<1xi1>, %v: vector<1xf32>) -> tensor<8xf32> {
  %new = vector.scatter %t[%i] [%offsets], %mask, %v
      : tensor<8xf32>, vector<1xindex>, vector<1xi1>, vector<1xf32> -> tensor<8xf32>
  return %new : tensor<8xf32>
}

// OUTPUT:
func.func @gather(%arg0: tensor<4x8xf32>, %arg1: index, %arg2: vector<1xindex>, %arg3: vector<1xi1>, %arg4: vector<1xf32>) -> vector<1xf32> {
  %0 = vector.extract %arg3[0] : i1 from vector<1xi1>
  %1 = scf.if %0 -> (vector<1xf32>) {
    %2 = vector.extract %arg2[0] : index from vector<1xindex>
    %3 = arith.addi %arg1, %2 : index
    %4 = affine.linearize_index [%arg1, %3] by (8) : index
    %5:2 = affine.delinearize_index %4 into (8) : index, index
    %extracted = tensor.extract %arg0[%5#0, %5#1] : tensor<4x8xf32>
    %6 = vector.insert %extracted, %arg4 [0] : f32 into vector<1xf32>
    scf.yield %6 : vector<1xf32>
  } else {
    scf.yield %arg4 : vector<1xf32>
  }
  return %1 : vector<1xf32>
}
func.func @scatter(%arg0: tensor<8xf32>, %arg1: index, %arg2: vector<1xindex>, %arg3: vector<1xi1>, %arg4: vector<1xf32>) -> tensor<8xf32> {
  %0 = vector.extract %arg3[0] : i1 from vector<1xi1>
  %1 = scf.if %0 -> (tensor<8xf32>) {
    %2 = vector.extract %arg2[0] : index from vector<1xindex>
    %3 = arith.addi %arg1, %2 : index
    %4 = vector.extract %arg4[0] : f32 from vector<1xf32>
    %inserted = tensor.insert %4 into %arg0[%3] : tensor<8xf32>
    scf.yield %inserted : tensor<8xf32>
  } else {
    scf.yield %arg0 : tensor<8xf32>
  }
  return %1 : tensor<8xf32>
}

// -----
// pattern: select-dynamic-row
// pass: --lower-vectors
//
// Rows are in different registers, which no value can index. A lane within a row needs no help.

func.func @read(%m: vector<3x4xf32>, %i: index) -> (vector<4xf32>, f32) {
  %row = vector.extract %m[%i] : vector<4xf32> from vector<3x4xf32>
  %lane = vector.extract %m[1, %i] : f32 from vector<3x4xf32>
  return %row, %lane : vector<4xf32>, f32
}

func.func @write(%m: vector<2x4xf32>, %x: f32, %i: index) -> vector<2x4xf32> {
  %new = vector.insert %x, %m[%i, 3] : f32 into vector<2x4xf32>
  return %new : vector<2x4xf32>
}

// OUTPUT:
func.func @read(%arg0: vector<3x4xf32>, %arg1: index) -> (vector<4xf32>, f32) {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<3x4xf32>
  %1 = arith.cmpi eq, %arg1, %c1 : index
  %2 = vector.extract %arg0[1] : vector<4xf32> from vector<3x4xf32>
  %3 = arith.select %1, %2, %0 : vector<4xf32>
  %4 = arith.cmpi eq, %arg1, %c2 : index
  %5 = vector.extract %arg0[2] : vector<4xf32> from vector<3x4xf32>
  %6 = arith.select %4, %5, %3 : vector<4xf32>
  %7 = vector.extract %arg0[1, %arg1] : f32 from vector<3x4xf32>
  return %6, %7 : vector<4xf32>, f32
}
func.func @write(%arg0: vector<2x4xf32>, %arg1: f32, %arg2: index) -> vector<2x4xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = arith.cmpi eq, %arg2, %c0 : index
  %2 = vector.insert %arg1, %0 [3] : f32 into vector<4xf32>
  %3 = arith.select %1, %2, %0 : vector<4xf32>
  %4 = vector.insert %3, %arg0 [0] : vector<4xf32> into vector<2x4xf32>
  %5 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %6 = arith.cmpi eq, %arg2, %c1 : index
  %7 = vector.insert %arg1, %5 [3] : f32 into vector<4xf32>
  %8 = arith.select %6, %7, %5 : vector<4xf32>
  %9 = vector.insert %8, %4 [1] : vector<4xf32> into vector<2x4xf32>
  return %9 : vector<2x4xf32>
}

// -----
// pattern: unroll-gather unroll-access unroll-broadcast select-dynamic-row
// pass: --lower-vectors
//
// A scalable number of rows can't be unrolled. Nor can a gather within a `vector.mask`.

func.func @fixed(%m: memref<?x4xf32>, %i: index, %offsets: vector<1x4xi32>,
    %mask: vector<1x4xi1>, %row: vector<4xf32>) -> (vector<1x4xf32>, vector<4xf32>) {
  %rows = vector.broadcast %row : vector<4xf32> to vector<1x4xf32>
  %gathered = vector.gather %m[%i, %i] [%offsets], %mask, %rows
      : memref<?x4xf32>, vector<1x4xi32>, vector<1x4xi1>, vector<1x4xf32>
      into vector<1x4xf32>
  %loaded = vector.load %m[%i, %i] : memref<?x4xf32>, vector<1x4xf32>
  %picked = vector.extract %loaded[%i] : vector<4xf32> from vector<1x4xf32>
  return %gathered, %picked : vector<1x4xf32>, vector<4xf32>
}

func.func @scalable(%m: memref<?x4xf32>, %i: index, %row: vector<4xf32>)
    -> (vector<[2]x4xf32>, vector<4xf32>) {
  %rows = vector.broadcast %row : vector<4xf32> to vector<[2]x4xf32>
  %loaded = vector.load %m[%i, %i] : memref<?x4xf32>, vector<[2]x4xf32>
  %picked = vector.extract %loaded[%i] : vector<4xf32> from vector<[2]x4xf32>
  return %rows, %picked : vector<[2]x4xf32>, vector<4xf32>
}

func.func @masked(%m: memref<?xf32>, %i: index, %offsets: vector<2x4xi32>,
    %mask: vector<2x4xi1>, %tile: vector<2x4xf32>) -> vector<2x4xf32> {
  %gathered = vector.mask %mask {
    vector.gather %m[%i] [%offsets], %mask, %tile
        : memref<?xf32>, vector<2x4xi32>, vector<2x4xi1>, vector<2x4xf32>
        into vector<2x4xf32>
  } : vector<2x4xi1> -> vector<2x4xf32>
  return %gathered : vector<2x4xf32>
}

// OUTPUT:
func.func @fixed(%arg0: memref<?x4xf32>, %arg1: index, %arg2: vector<1x4xi32>, %arg3: vector<1x4xi1>, %arg4: vector<4xf32>) -> (vector<1x4xf32>, vector<4xf32>) {
  %0 = ub.poison : vector<1x4xf32>
  %1 = vector.extract %arg2[0] : vector<4xi32> from vector<1x4xi32>
  %2 = vector.extract %arg3[0] : vector<4xi1> from vector<1x4xi1>
  %3 = vector.gather %arg0[%arg1, %arg1] [%1], %2, %arg4 : memref<?x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.insert %3, %0 [0] : vector<4xf32> into vector<1x4xf32>
  %5 = vector.load %arg0[%arg1, %arg1] : memref<?x4xf32>, vector<4xf32>
  return %4, %5 : vector<1x4xf32>, vector<4xf32>
}
func.func @scalable(%arg0: memref<?x4xf32>, %arg1: index, %arg2: vector<4xf32>) -> (vector<[2]x4xf32>, vector<4xf32>) {
  %0 = vector.broadcast %arg2 : vector<4xf32> to vector<[2]x4xf32>
  %1 = vector.load %arg0[%arg1, %arg1] : memref<?x4xf32>, vector<[2]x4xf32>
  %2 = vector.extract %1[%arg1] : vector<4xf32> from vector<[2]x4xf32>
  return %0, %2 : vector<[2]x4xf32>, vector<4xf32>
}
func.func @masked(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<2x4xi32>, %arg3: vector<2x4xi1>, %arg4: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.mask %arg3 { vector.gather %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xf32>, vector<2x4xi32>, vector<2x4xi1>, vector<2x4xf32> into vector<2x4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
  return %0 : vector<2x4xf32>
}
