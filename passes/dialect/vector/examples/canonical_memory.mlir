// pattern: constant-mask-bounds
//
// Bounds are clamped to their dimensions. A constant does not cover a scalable dimension, but a multiple of vscale may.

func.func @fixed(%n: index) -> (vector<4x4xi1>, vector<4x4xi1>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %known = vector.create_mask %c9, %c2 : vector<4x4xi1>
  %unknown = vector.create_mask %n, %c2 : vector<4x4xi1>
  return %known, %unknown : vector<4x4xi1>, vector<4x4xi1>
}

func.func @scalable() -> (vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>) {
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %length = arith.muli %vscale, %c4 : index
  %all = vector.create_mask %length : vector<[4]xi1>
  %half = vector.create_mask %length : vector<[8]xi1>
  %four = vector.create_mask %c4 : vector<[4]xi1>
  return %all, %half, %four : vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>
}

// OUTPUT:
func.func @fixed(%arg0: index) -> (vector<4x4xi1>, vector<4x4xi1>) {
  %c2 = arith.constant 2 : index
  %0 = vector.constant_mask [4, 2] : vector<4x4xi1>
  %1 = vector.create_mask %arg0, %c2 : vector<4x4xi1>
  return %0, %1 : vector<4x4xi1>, vector<4x4xi1>
}
func.func @scalable() -> (vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>) {
  %cst = arith.constant dense<true> : vector<[4]xi1>
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %c4_vscale = arith.muli %vscale, %c4 : index
  %0 = vector.create_mask %c4_vscale : vector<[8]xi1>
  %1 = vector.create_mask %c4 : vector<[4]xi1>
  return %cst, %0, %1 : vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>
}

// -----
// pattern: needless-vector-mask
//
// An op under a mask that is all true needs none. A mask around nothing, with a passthru value, is a selection.

func.func @masks(%v: vector<4xf32>, %other: vector<4xf32>, %mask: vector<4xi1>)
    -> (f32, f32, vector<4xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %sum = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  %chosen = vector.mask %mask, %other { vector.yield %v : vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  return %sum, %some, %chosen : f32, f32, vector<4xf32>
}

// OUTPUT:
func.func @masks(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>) -> (f32, f32, vector<4xf32>) {
  %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
  %1 = vector.mask %arg2 { vector.reduction <add>, %arg0 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = arith.select %arg2, %arg0, %arg1 : vector<4xi1>, vector<4xf32>
  return %0, %1, %2 : f32, f32, vector<4xf32>
}

// -----
// pattern: uniformly-masked-access
//
// With every lane on, a masked access is a plain one. A gather has no plain form, so it keeps its mask.

func.func @all_on(%buffer: memref<8xf32>, %i: index, %v: vector<4xf32>,
    %offsets: vector<4xi32>) -> (vector<4xf32>, vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %loaded = vector.maskedload %buffer[%i], %all, %v
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %buffer[%i], %all, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %gathered = vector.gather %buffer[%i] [%offsets], %all, %v
      : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %loaded, %gathered : vector<4xf32>, vector<4xf32>
}

func.func @all_off(%buffer: memref<8xf32>, %tensor: tensor<8xf32>, %i: index,
    %v: vector<4xf32>, %offsets: vector<4xi32>) -> (vector<4xf32>, tensor<8xf32>) {
  %none = arith.constant dense<false> : vector<4xi1>
  %loaded = vector.expandload %buffer[%i], %none, %v
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %buffer[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %scattered = vector.scatter %tensor[%i] [%offsets], %none, %v
      : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  return %loaded, %scattered : vector<4xf32>, tensor<8xf32>
}

// OUTPUT:
func.func @all_on(%arg0: memref<8xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi32>) -> (vector<4xf32>, vector<4xf32>) {
  %cst = arith.constant dense<true> : vector<4xi1>
  %0 = vector.load %arg0[%arg1] : memref<8xf32>, vector<4xf32>
  vector.store %arg2, %arg0[%arg1] : memref<8xf32>, vector<4xf32>
  %1 = vector.gather %arg0[%arg1] [%arg3], %cst, %arg2 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}
func.func @all_off(%arg0: memref<8xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: vector<4xf32>, %arg4: vector<4xi32>) -> (vector<4xf32>, tensor<8xf32>) {
  return %arg3, %arg1 : vector<4xf32>, tensor<8xf32>
}

// -----
// pattern: contiguous-gather-scatter
//
// The offsets may be a `vector.step` or a constant, but must start at 0 and have no gaps.

func.func @consecutive(%buffer: memref<8xf32>, %i: index, %mask: vector<2xi1>,
    %v: vector<2xf32>) -> vector<2xf32> {
  %step = vector.step : vector<2xindex>
  %loaded = vector.gather %buffer[%i] [%step], %mask, %v
      : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %counted = arith.constant dense<[0, 1]> : vector<2xi32>
  vector.scatter %buffer[%i] [%counted], %mask, %v
      : memref<8xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  %evens = arith.constant dense<[0, 2]> : vector<2xi32>
  vector.scatter %buffer[%i] [%evens], %mask, %v
      : memref<8xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return %loaded : vector<2xf32>
}

// OUTPUT:
func.func @consecutive(%arg0: memref<8xf32>, %arg1: index, %arg2: vector<2xi1>, %arg3: vector<2xf32>) -> vector<2xf32> {
  %cst = arith.constant dense<[0, 2]> : vector<2xi32>
  %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<8xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.maskedstore %arg0[%arg1], %arg2, %arg3 : memref<8xf32>, vector<2xi1>, vector<2xf32>
  vector.scatter %arg0[%arg1] [%cst], %arg2, %arg3 : memref<8xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return %0 : vector<2xf32>
}

// -----
// pattern: read-after-write
//
// The read covers the elements that were written, in another order. A read of other elements stays.

func.func @reread(%t: tensor<4x4xf32>, %v: vector<2x3xf32>, %i: index, %pad: f32)
    -> (vector<3x5x2xf32>, vector<3x2xf32>) {
  %written = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]}
      : vector<2x3xf32>, tensor<4x4xf32>
  %turned = vector.transfer_read %written[%i, %i], %pad
      {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>}
      : tensor<4x4xf32>, vector<3x5x2xf32>
  %other = vector.transfer_read %written[%i, %i], %pad {in_bounds = [true, true]}
      : tensor<4x4xf32>, vector<3x2xf32>
  return %turned, %other : vector<3x5x2xf32>, vector<3x2xf32>
}

// OUTPUT:
func.func @reread(%arg0: tensor<4x4xf32>, %arg1: vector<2x3xf32>, %arg2: index, %arg3: f32) -> (vector<3x5x2xf32>, vector<3x2xf32>) {
  %0 = vector.transfer_write %arg1, %arg0[%arg2, %arg2] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<4x4xf32>
  %1 = vector.broadcast %arg1 : vector<2x3xf32> to vector<5x2x3xf32>
  %2 = vector.transpose %1, [2, 0, 1] : vector<5x2x3xf32> to vector<3x5x2xf32>
  %3 = vector.transfer_read %0[%arg2, %arg2], %arg3 {in_bounds = [true, true]} : tensor<4x4xf32>, vector<3x2xf32>
  return %2, %3 : vector<3x5x2xf32>, vector<3x2xf32>
}

// -----
// pattern: write-after-write
//
// The last write hides the first, and the one between is elsewhere. A masked write may leave some of the earlier one to
// be seen.

func.func @hidden(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>)
    -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %first = vector.transfer_write %a, %t[%c0] {in_bounds = [true]}
      : vector<4xf32>, tensor<8xf32>
  %between = vector.transfer_write %a, %first[%c4] {in_bounds = [true]}
      : vector<4xf32>, tensor<8xf32>
  %last = vector.transfer_write %b, %between[%c0] {in_bounds = [true]}
      : vector<4xf32>, tensor<8xf32>
  return %last : tensor<8xf32>
}

func.func @partly_hidden(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %i: index,
    %mask: vector<4xi1>) -> tensor<8xf32> {
  %first = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<8xf32>
  %last = vector.transfer_write %b, %first[%i], %mask : vector<4xf32>, tensor<8xf32>
  return %last : tensor<8xf32>
}

// OUTPUT:
func.func @hidden(%arg0: tensor<8xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %arg1, %arg0[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %arg2, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  return %1 : tensor<8xf32>
}
func.func @partly_hidden(%arg0: tensor<8xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: index, %arg4: vector<4xi1>) -> tensor<8xf32> {
  %0 = vector.transfer_write %arg1, %arg0[%arg3] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %arg2, %0[%arg3], %arg4 : vector<4xf32>, tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----
// pattern: write-into-slice
//
// The vector fills its own tensor, of which only a slice is kept. Writing to a slice of the destination lets
// bufferization work in place.

func.func @tail(%v: vector<4xf32>, %scratch: tensor<4xf32>, %into: tensor<16xf32>,
    %i: index, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %full = vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]}
      : vector<4xf32>, tensor<4xf32>
  %part = tensor.extract_slice %full[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %updated = tensor.insert_slice %part into %into[%i] [%n] [1]
      : tensor<?xf32> into tensor<16xf32>
  return %updated : tensor<16xf32>
}

func.func @not_filled(%v: vector<2xf32>, %scratch: tensor<4xf32>, %into: tensor<16xf32>,
    %i: index, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %half = vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]}
      : vector<2xf32>, tensor<4xf32>
  %part = tensor.extract_slice %half[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %updated = tensor.insert_slice %part into %into[%i] [%n] [1]
      : tensor<?xf32> into tensor<16xf32>
  return %updated : tensor<16xf32>
}

// OUTPUT:
func.func @tail(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<16xf32>, %arg3: index, %arg4: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg2[%arg3] [%arg4] [1] : tensor<16xf32> to tensor<?xf32>
  %0 = vector.transfer_write %arg0, %extracted_slice[%c0] : vector<4xf32>, tensor<?xf32>
  %inserted_slice = tensor.insert_slice %0 into %arg2[%arg3] [%arg4] [1] : tensor<?xf32> into tensor<16xf32>
  return %inserted_slice : tensor<16xf32>
}
func.func @not_filled(%arg0: vector<2xf32>, %arg1: tensor<4xf32>, %arg2: tensor<16xf32>, %arg3: index, %arg4: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  %extracted_slice = tensor.extract_slice %0[0] [%arg4] [1] : tensor<4xf32> to tensor<?xf32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg2[%arg3] [%arg4] [1] : tensor<?xf32> into tensor<16xf32>
  return %inserted_slice : tensor<16xf32>
}

// -----
// pattern: contiguous-gather-scatter
//
// A masked load needs a buffer, so a gather from a tensor stays.

func.func @bases(%buffer: memref<8xf32>, %tensor: tensor<8xf32>, %i: index,
    %mask: vector<2xi1>, %v: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %step = vector.step : vector<2xindex>
  %loaded = vector.gather %buffer[%i] [%step], %mask, %v
      : memref<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %stays = vector.gather %tensor[%i] [%step], %mask, %v
      : tensor<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %loaded, %stays : vector<2xf32>, vector<2xf32>
}

// OUTPUT:
func.func @bases(%arg0: memref<8xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: vector<2xi1>, %arg4: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %0 = vector.step : vector<2xindex>
  %1 = vector.maskedload %arg0[%arg2], %arg3, %arg4 : memref<8xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %2 = vector.gather %arg1[%arg2] [%0], %arg3, %arg4 : tensor<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}
