// op: vector.load vector.store
//
// The indices count the buffer's elements, not vectors, and its last dimension must have the stride 1. Nothing is checked,
// so keep every lane within the buffer. For an edge, use a masked access or a transfer.

func.func @copy_half(%buffer: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %half = vector.load %buffer[%c0] : memref<8xf32>, vector<4xf32>
  vector.store %half, %buffer[%c4] : memref<8xf32>, vector<4xf32>
  return
}

// -----
// op: vector.maskedload vector.maskedstore
//
// Lane `i` belongs to the element at the indices plus `i`. A lane that is off touches no memory, so it may lie beyond the
// buffer's end, and a load takes it from the last operand. This is how a loop handles its last, partial vector.

func.func @copy_six(%from: memref<6xf32>, %to: memref<6xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant dense<0.0> : vector<8xf32>
  %six = vector.constant_mask [6] : vector<8xi1>
  %v = vector.maskedload %from[%c0], %six, %zero
      : memref<6xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
  vector.maskedstore %to[%c0], %six, %v : memref<6xf32>, vector<8xi1>, vector<8xf32>
  return
}

// -----
// op: vector.expandload vector.compressstore
//
// The place in memory advances only for the lanes that are on, so the elements there have no gaps. With the mask
// `[1, 0, 0, 1]`, lanes 0 and 3 go with elements 0 and 1. A load takes the other lanes from its last operand.

func.func @pack_and_unpack(%v: vector<4xf32>, %packed: memref<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant dense<0.0> : vector<4xf32>
  %positive = arith.cmpf ogt, %v, %zero : vector<4xf32>
  vector.compressstore %packed[%c0], %positive, %v
      : memref<4xf32>, vector<4xi1>, vector<4xf32>
  %unpacked = vector.expandload %packed[%c0], %positive, %zero
      : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %unpacked : vector<4xf32>
}

// -----
// op: vector.gather vector.scatter
//
// Offsets count elements from the place that the indices name. A lane that is off touches no memory, and a gather takes it
// from its last operand. A lane that is on must be within the buffer. Both cost far more than consecutive accesses.

func.func @copy_evens(%from: memref<8xf32>, %to: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %evens = arith.constant dense<[0, 2, 4, 6]> : vector<4xi32>
  %all = arith.constant dense<true> : vector<4xi1>
  %zero = arith.constant dense<0.0> : vector<4xf32>
  %v = vector.gather %from[%c0] [%evens], %all, %zero
      : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %to[%c0] [%evens], %all, %v
      : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// op: vector.transfer_read
//
// `permutation_map` says along which of the base's dimensions each of the vector's runs: by default the last ones, and a 0
// repeats one element. `in_bounds` promises that a dimension needs no check, and a false promise is undefined behaviour.
// In the base's other dimensions, the index must be in bounds. Lowering turns the op into loops, masks and loads.

func.func @column(%matrix: memref<3x8xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %padding = arith.constant 0.0 : f32
  // There are only three rows, so the last lane is the padding.
  %column = vector.transfer_read %matrix[%c0, %c0], %padding
      {permutation_map = affine_map<(i, j) -> (i)>} : memref<3x8xf32>, vector<4xf32>
  return %column : vector<4xf32>
}

// -----
// op: vector.transfer_write
//
// `permutation_map` and `in_bounds` are those of `vector.transfer_read`, but a write can't broadcast. A buffer is changed
// in place. A tensor is not: the op then gives a new one.

func.func @set_tail(%row: tensor<6xf32>, %v: vector<4xf32>) -> tensor<6xf32> {
  %c4 = arith.constant 4 : index
  // Only two lanes fit, and the others are dropped.
  %updated = vector.transfer_write %v, %row[%c4] : vector<4xf32>, tensor<6xf32>
  return %updated : tensor<6xf32>
}

// -----
// op: vector.type_cast
//
// Nothing is copied: both buffers are the same memory, with a static shape and the default layout. Lowering a transfer
// uses it to reach the rows of a vector in a scratch buffer by a loop's counter. In memory a row is padded to a power of two,
// so a buffer of scalars fits one of vectors only if its rows have such a length.

func.func @second_row(%v: vector<2x4xf32>) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %whole = memref.alloca() : memref<vector<2x4xf32>>
  memref.store %v, %whole[] : memref<vector<2x4xf32>>
  %rows = vector.type_cast %whole : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
  %row = memref.load %rows[%c1] : memref<2xvector<4xf32>>
  return %row : vector<4xf32>
}
