// pattern: slice-constants
//
// Constants move into the op. The slice that they would show to be out of bounds stays, since it may never run.

func.func @constant_slices(%samples: tensor<8xf32>, %buffer: memref<8xf32>, %p: i1,
                           %i: index)
    -> (tensor<?xf32>, memref<?xf32, strided<[1], offset: ?>>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %part = tensor.extract_slice %samples[%c2] [%c4] [%c1] : tensor<8xf32> to tensor<?xf32>
  %view = memref.subview %buffer[%c2] [%c4] [1]
    : memref<8xf32> to memref<?xf32, strided<[1], offset: ?>>
  scf.if %p {
    %beyond = tensor.extract_slice %samples[%c8] [%c4] [1] : tensor<8xf32> to tensor<?xf32>
    %first = tensor.extract %beyond[%i] : tensor<?xf32>
    memref.store %first, %buffer[%i] : memref<8xf32>
  }
  return %part, %view : tensor<?xf32>, memref<?xf32, strided<[1], offset: ?>>
}

// OUTPUT:
func.func @constant_slices(%arg0: tensor<8xf32>, %arg1: memref<8xf32>, %arg2: i1, %arg3: index) -> (tensor<?xf32>, memref<?xf32, strided<[1], offset: ?>>) {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %extracted_slice = tensor.extract_slice %arg0[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %cast = tensor.cast %extracted_slice : tensor<4xf32> to tensor<?xf32>
  %subview = memref.subview %arg1[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %cast_0 = memref.cast %subview : memref<4xf32, strided<[1], offset: 2>> to memref<?xf32, strided<[1], offset: ?>>
  scf.if %arg2 {
    %extracted_slice_1 = tensor.extract_slice %arg0[%c8] [%c4] [1] : tensor<8xf32> to tensor<?xf32>
    %extracted = tensor.extract %extracted_slice_1[%arg3] : tensor<?xf32>
    memref.store %extracted, %arg1[%arg3] : memref<8xf32>
  }
  return %cast, %cast_0 : tensor<?xf32>, memref<?xf32, strided<[1], offset: ?>>
}

// -----
// pattern: slice-of-cast
//
// A cast that forgets a size is skipped, but not one that adds it.

func.func @slices(%static: tensor<8xf32>, %dynamic: tensor<?xf32>, %buffer: memref<8x8xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, memref<2x2xf32, strided<[?, 1], offset: ?>>) {
  %forgets = tensor.cast %static : tensor<8xf32> to tensor<?xf32>
  %part = tensor.extract_slice %forgets[2] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %adds = tensor.cast %dynamic : tensor<?xf32> to tensor<8xf32>
  %stays = tensor.extract_slice %adds[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %cast = memref.cast %buffer : memref<8x8xf32> to memref<?x?xf32>
  %view = memref.subview %cast[1, 0] [2, 2] [1, 1]
    : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  return %part, %stays, %view
    : tensor<4xf32>, tensor<4xf32>, memref<2x2xf32, strided<[?, 1], offset: ?>>
}

// OUTPUT:
func.func @slices(%arg0: tensor<8xf32>, %arg1: tensor<?xf32>, %arg2: memref<8x8xf32>) -> (tensor<4xf32>, tensor<4xf32>, memref<2x2xf32, strided<[?, 1], offset: ?>>) {
  %extracted_slice = tensor.extract_slice %arg0[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<8xf32>
  %extracted_slice_0 = tensor.extract_slice %cast[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %subview = memref.subview %arg2[1, 0] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1], offset: 8>>
  %cast_1 = memref.cast %subview : memref<2x2xf32, strided<[8, 1], offset: 8>> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  return %extracted_slice, %extracted_slice_0, %cast_1 : tensor<4xf32>, tensor<4xf32>, memref<2x2xf32, strided<[?, 1], offset: ?>>
}

// -----
// pattern: insertion-constants
//
// The source is cast to the size that the op then states.

func.func @constant_place(%part: tensor<?xf32>, %whole: tensor<8xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %updated = tensor.insert_slice %part into %whole[%c2] [%c4] [%c1]
    : tensor<?xf32> into tensor<8xf32>
  return %updated : tensor<8xf32>
}

func.func @in_parallel(%whole: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %result = scf.forall (%thread) in (2) shared_outs(%shared = %whole) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%thread] [%c4] [2]
        : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %result : tensor<8xf32>
}

// OUTPUT:
func.func @constant_place(%arg0: tensor<?xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
  %inserted_slice = tensor.insert_slice %cast into %arg1[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
}
func.func @in_parallel(%arg0: tensor<8xf32>, %arg1: tensor<?xf32>) -> tensor<8xf32> {
  %0 = scf.forall (%arg2) in (2) shared_outs(%arg3 = %arg0) -> (tensor<8xf32>) {
    %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %cast into %arg3[%arg2] [4] [2] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}

// -----
// pattern: insertion-of-casts
//
// The size of the source shows that %n is 4.

func.func @insert_cast(%part: tensor<4xf32>, %whole: tensor<8xf32>, %i: index, %n: index)
    -> tensor<?xf32> {
  %source = tensor.cast %part : tensor<4xf32> to tensor<?xf32>
  %dest = tensor.cast %whole : tensor<8xf32> to tensor<?xf32>
  %updated = tensor.insert_slice %source into %dest[%i] [%n] [1]
    : tensor<?xf32> into tensor<?xf32>
  return %updated : tensor<?xf32>
}

// OUTPUT:
func.func @insert_cast(%arg0: tensor<4xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: index) -> tensor<?xf32> {
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[%arg2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %cast = tensor.cast %inserted_slice : tensor<8xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}

// -----
// pattern: read-of-slice
// pass: --fold-tensor-subset-ops
//
// The offsets add up. A read that may pass the end of the slice must get padding there, and stays.

func.func @read_row(%matrix: tensor<8x8xf32>, %i: index, %j: index, %x: f32)
    -> (vector<2xf32>, vector<2xf32>) {
  %row = tensor.extract_slice %matrix[%i, 2] [1, 4] [1, 1]
    : tensor<8x8xf32> to tensor<4xf32>
  %inside = vector.transfer_read %row[%j], %x {in_bounds = [true]}
    : tensor<4xf32>, vector<2xf32>
  %padded = vector.transfer_read %row[%j], %x : tensor<4xf32>, vector<2xf32>
  return %inside, %padded : vector<2xf32>, vector<2xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 2)>
func.func @read_row(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32) -> (vector<2xf32>, vector<2xf32>) {
  %extracted_slice = tensor.extract_slice %arg0[%arg1, 2] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
  %0 = affine.apply #map()[%arg2]
  %1 = vector.transfer_read %arg0[%arg1, %0], %arg3 {in_bounds = [true]} : tensor<8x8xf32>, vector<2xf32>
  %2 = vector.transfer_read %extracted_slice[%arg2], %arg3 : tensor<4xf32>, vector<2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}

// -----
// pattern: insert-of-write
// pass: --fold-tensor-subset-ops
//
// The first vector fills its tensor, so nothing else of that is inserted. The second fills only half.

func.func @write_row(%four: vector<4xf32>, %row: tensor<4xf32>, %matrix: tensor<8x8xf32>,
                     %i: index, %two: vector<2xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %full = vector.transfer_write %four, %row[%c0] {in_bounds = [true]}
    : vector<4xf32>, tensor<4xf32>
  %direct = tensor.insert_slice %full into %matrix[%i, 2] [1, 4] [1, 1]
    : tensor<4xf32> into tensor<8x8xf32>
  %half = vector.transfer_write %two, %row[%c0] {in_bounds = [true]}
    : vector<2xf32>, tensor<4xf32>
  %stays = tensor.insert_slice %half into %matrix[%i, 2] [1, 4] [1, 1]
    : tensor<4xf32> into tensor<8x8xf32>
  return %direct, %stays : tensor<8x8xf32>, tensor<8x8xf32>
}

// OUTPUT:
func.func @write_row(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<8x8xf32>, %arg3: index, %arg4: vector<2xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %arg0, %arg2[%arg3, %c2] {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
  %1 = vector.transfer_write %arg4, %arg1[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  %inserted_slice = tensor.insert_slice %1 into %arg2[%arg3, 2] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
  return %0, %inserted_slice : tensor<8x8xf32>, tensor<8x8xf32>
}

// -----
// pattern: insert-of-insert
// pass: --fold-tensor-subset-ops
//
// The first inner insertion replaces all of %row. After the second, half of %row is still needed.

func.func @nested(%four: tensor<4xf32>, %row: tensor<1x4xf32>, %matrix: tensor<8x8xf32>,
                  %i: index, %two: tensor<2xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %full = tensor.insert_slice %four into %row[0, 0] [1, 4] [1, 1]
    : tensor<4xf32> into tensor<1x4xf32>
  %direct = tensor.insert_slice %full into %matrix[%i, 2] [1, 4] [1, 1]
    : tensor<1x4xf32> into tensor<8x8xf32>
  %half = tensor.insert_slice %two into %row[0, 0] [1, 2] [1, 1]
    : tensor<2xf32> into tensor<1x4xf32>
  %stays = tensor.insert_slice %half into %matrix[%i, 2] [1, 4] [1, 1]
    : tensor<1x4xf32> into tensor<8x8xf32>
  return %direct, %stays : tensor<8x8xf32>, tensor<8x8xf32>
}

// OUTPUT:
func.func @nested(%arg0: tensor<4xf32>, %arg1: tensor<1x4xf32>, %arg2: tensor<8x8xf32>, %arg3: index, %arg4: tensor<2xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %inserted_slice = tensor.insert_slice %arg0 into %arg2[%arg3, 2] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
  %inserted_slice_0 = tensor.insert_slice %arg4 into %arg1[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x4xf32>
  %inserted_slice_1 = tensor.insert_slice %inserted_slice_0 into %arg2[%arg3, 2] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<8x8xf32>
  return %inserted_slice, %inserted_slice_1 : tensor<8x8xf32>, tensor<8x8xf32>
}

// -----
// pattern: slice-without-unit-dims
// pass: --linalg-fold-unit-extent-dims
//
// The slices lose their dimension of size 1, and reshapes restore it for the ops around them.

func.func @rows(%matrix: tensor<8x4xf32>, %i: index, %new: tensor<1x4xf32>, %j: index)
    -> (tensor<1x4xf32>, tensor<8x4xf32>) {
  %row = tensor.extract_slice %matrix[%i, 0] [1, 4] [1, 1]
    : tensor<8x4xf32> to tensor<1x4xf32>
  %updated = tensor.insert_slice %new into %matrix[%j, 0] [1, 4] [1, 1]
    : tensor<1x4xf32> into tensor<8x4xf32>
  return %row, %updated : tensor<1x4xf32>, tensor<8x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: tensor<8x4xf32>, %arg1: index, %arg2: tensor<1x4xf32>, %arg3: index) -> (tensor<1x4xf32>, tensor<8x4xf32>) {
  %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
  %expanded = tensor.expand_shape %extracted_slice [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %inserted_slice = tensor.insert_slice %collapsed into %arg0[%arg3, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  return %expanded, %inserted_slice : tensor<1x4xf32>, tensor<8x4xf32>
}

// -----
// pattern: empty-to-alloc-tensor
// pass: --empty-tensor-to-alloc-tensor
//
// Unlike two empty tensors, the two allocations can't be merged by `--cse`.

func.func @scratch(%n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %first = tensor.empty(%n) : tensor<?xf32>
  %second = tensor.empty(%n) : tensor<?xf32>
  return %first, %second : tensor<?xf32>, tensor<?xf32>
}

// OUTPUT:
func.func @scratch(%arg0: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
  %1 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}
