// pattern: unroll-create-mask
// pass: --lower-vectors
//
// All rows that are on share one mask.

func.func @box(%rows: index, %columns: index) -> vector<2x4xi1> {
  %mask = vector.create_mask %rows, %columns : vector<2x4xi1>
  return %mask : vector<2x4xi1>
}

// OUTPUT:
func.func @box(%arg0: index, %arg1: index) -> vector<2x4xi1> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<false> : vector<2x4xi1>
  %cst_0 = arith.constant dense<false> : vector<4xi1>
  %0 = vector.create_mask %arg1 : vector<4xi1>
  %1 = arith.cmpi sgt, %arg0, %c0 : index
  %2 = arith.select %1, %0, %cst_0 : vector<4xi1>
  %3 = vector.insert %2, %cst [0] : vector<4xi1> into vector<2x4xi1>
  %4 = arith.cmpi sgt, %arg0, %c1 : index
  %5 = arith.select %4, %0, %cst_0 : vector<4xi1>
  %6 = vector.insert %5, %3 [1] : vector<4xi1> into vector<2x4xi1>
  return %6 : vector<2x4xi1>
}

// -----
// pattern: unroll-constant-mask
// pass: --lower-vectors
//
// The mask of a row is a constant, and inserting that folds.

func.func @box() -> vector<3x4xi1> {
  %mask = vector.constant_mask [2, 3] : vector<3x4xi1>
  return %mask : vector<3x4xi1>
}

// OUTPUT:
func.func @box() -> vector<3x4xi1> {
  %cst = arith.constant dense<[[true, true, true, false], [true, true, true, false], [false, false, false, false]]> : vector<3x4xi1>
  return %cst : vector<3x4xi1>
}

// -----
// pattern: mask-to-comparison
// pass: --lower-vectors
//
// The bound is clamped first, so that comparing in 32 bits is right for any value. A scalable mask is left to the
// conversion.

func.func @first(%n: index) -> (vector<4xi1>, vector<[4]xi1>) {
  %mask = vector.create_mask %n : vector<4xi1>
  %scalable = vector.create_mask %n : vector<[4]xi1>
  return %mask, %scalable : vector<4xi1>, vector<[4]xi1>
}

// OUTPUT:
func.func @first(%arg0: index) -> (vector<4xi1>, vector<[4]xi1>) {
  %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = arith.minsi %arg0, %c4 : index
  %1 = arith.maxsi %0, %c0 : index
  %2 = arith.index_cast %1 : index to i32
  %3 = vector.broadcast %2 : i32 to vector<4xi32>
  %4 = arith.cmpi sgt, %3, %cst : vector<4xi32>
  %5 = vector.create_mask %arg0 : vector<[4]xi1>
  return %4, %5 : vector<4xi1>, vector<[4]xi1>
}

// -----
// pattern: bounds-check-to-mask
// pass: --lower-vectors
//
// The room that is left in the buffer bounds the mask, which joins any that the transfer has.

func.func @copy(%from: memref<?xf32>, %to: memref<10xf32>, %i: index, %pad: f32,
    %mask: vector<4xi1>) {
  %v = vector.transfer_read %from[%i], %pad : memref<?xf32>, vector<4xf32>
  vector.transfer_write %v, %to[%i], %mask : vector<4xf32>, memref<10xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<?xf32>, %arg1: memref<10xf32>, %arg2: index, %arg3: f32, %arg4: vector<4xi1>) {
  %c10 = arith.constant 10 : index
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %0 = arith.subi %dim, %arg2 : index
  %1 = vector.create_mask %0 : vector<4xi1>
  %2 = vector.transfer_read %arg0[%arg2], %arg3, %1 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  %3 = arith.subi %c10, %arg2 : index
  %4 = vector.create_mask %3 : vector<4xi1>
  %5 = arith.andi %4, %arg4 : vector<4xi1>
  vector.transfer_write %2, %arg1[%arg2], %5 {in_bounds = [true]} : vector<4xf32>, memref<10xf32>
  return
}

// -----
// pattern: mask-to-operand
// pass: --lower-vector-mask
//
// A passthru value becomes a selection, and an op's own mask is combined with the one around it. A reduction has no
// such operand.

func.func @transfers(%buffer: memref<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>,
    %else: vector<4xf32>) -> f32 {
  %v = vector.mask %mask, %else {
    vector.transfer_read %buffer[%i], %pad : memref<?xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  vector.mask %mask {
    vector.transfer_write %v, %buffer[%i] : vector<4xf32>, memref<?xf32>
  } : vector<4xi1>
  %sum = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  return %sum : f32
}

func.func @gather(%buffer: memref<?xf32>, %i: index, %offsets: vector<4xi32>,
    %own: vector<4xi1>, %mask: vector<4xi1>, %else: vector<4xf32>) -> vector<4xf32> {
  %v = vector.mask %mask {
    vector.gather %buffer[%i] [%offsets], %own, %else
        : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %v : vector<4xf32>
}

// OUTPUT:
func.func @transfers(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>, %arg4: vector<4xf32>) -> f32 {
  %0 = vector.transfer_read %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xf32>
  %1 = arith.select %arg3, %0, %arg4 : vector<4xi1>, vector<4xf32>
  vector.transfer_write %1, %arg0[%arg1], %arg3 : vector<4xf32>, memref<?xf32>
  %2 = vector.mask %arg3 { vector.reduction <add>, %1 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %2 : f32
}
func.func @gather(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>, %arg4: vector<4xi1>, %arg5: vector<4xf32>) -> vector<4xf32> {
  %0 = arith.andi %arg4, %arg3 : vector<4xi1>
  %1 = vector.gather %arg0[%arg1] [%arg2], %0, %arg5 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %1 : vector<4xf32>
}

// -----
// pattern: unmask-reduction
// pass: --lower-vectors
//
// The largest integer changes no minimum.

func.func @smallest(%v: vector<4xi8>, %mask: vector<4xi1>) -> i8 {
  %min = vector.mask %mask { vector.reduction <minsi>, %v : vector<4xi8> into i8 }
      : vector<4xi1> -> i8
  return %min : i8
}

// OUTPUT:
func.func @smallest(%arg0: vector<4xi8>, %arg1: vector<4xi1>) -> i8 {
  %cst = arith.constant dense<127> : vector<4xi8>
  %0 = arith.select %arg1, %arg0, %cst : vector<4xi1>, vector<4xi8>
  %1 = vector.reduction <minsi>, %0 : vector<4xi8> into i8
  return %1 : i8
}

// -----
// pattern: mask-to-operand
// pass: --lower-vector-mask
//
// A mask is in the buffer's order and a passthru value in the vector's. Where those differ, no selection can join them.

func.func @turned(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<2x2xi1>,
    %else: vector<2x2xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %padded = vector.mask %mask {
    vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
        : memref<?x?xf32>, vector<2x2xf32>
  } : vector<2x2xi1> -> vector<2x2xf32>
  %stays = vector.mask %mask, %else {
    vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
        : memref<?x?xf32>, vector<2x2xf32>
  } : vector<2x2xi1> -> vector<2x2xf32>
  return %padded, %stays : vector<2x2xf32>, vector<2x2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1, d0)>
func.func @turned(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<2x2xi1>, %arg4: vector<2x2xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {permutation_map = #map} : memref<?x?xf32>, vector<2x2xf32>
  %1 = vector.mask %arg3, %arg4 { vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = #map} : memref<?x?xf32>, vector<2x2xf32> } : vector<2x2xi1> -> vector<2x2xf32>
  return %0, %1 : vector<2x2xf32>, vector<2x2xf32>
}
