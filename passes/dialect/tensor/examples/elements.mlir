// pattern: size-of-new-tensor
//
// The size is the operand, if it is known which dimension is meant.

func.func @sizes(%n: index, %i: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n) : tensor<4x?xf32>
  %given = tensor.dim %empty, %c1 : tensor<4x?xf32>
  %unknown = tensor.dim %empty, %i : tensor<4x?xf32>
  return %given, %unknown : index, index
}

// OUTPUT:
func.func @sizes(%arg0: index, %arg1: index) -> (index, index) {
  %0 = tensor.empty(%arg0) : tensor<4x?xf32>
  %dim = tensor.dim %0, %arg1 : tensor<4x?xf32>
  return %arg0, %dim : index, index
}

// -----
// pattern: size-of-destination
//
// An insertion keeps the shape, so the size need not wait for it.

func.func @size_after_insertion(%samples: tensor<?xf32>, %x: f32, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %updated = tensor.insert %x into %samples[%i] : tensor<?xf32>
  %size = tensor.dim %updated, %c0 : tensor<?xf32>
  return %size : index
}

// OUTPUT:
func.func @size_after_insertion(%arg0: tensor<?xf32>, %arg1: f32, %arg2: index) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
  return %dim : index
}

// -----
// pattern: size-of-reshape
//
// A buffer of sizes may change, so it is read right after the reshape. That can't be done for an index that is computed
// later.

func.func @of_tensor(%flat: tensor<12xf32>, %shape: tensor<2xi32>, %i: index) -> index {
  %matrix = tensor.reshape %flat(%shape) : (tensor<12xf32>, tensor<2xi32>)
    -> tensor<?x?xf32>
  %size = tensor.dim %matrix, %i : tensor<?x?xf32>
  return %size : index
}

func.func @of_buffer(%flat: memref<12xf32>, %shape: memref<2xindex>, %n: index, %i: index,
                     %j: index) -> (index, index) {
  %matrix = memref.reshape %flat(%shape) : (memref<12xf32>, memref<2xindex>)
    -> memref<?x?xf32>
  memref.store %n, %shape[%i] : memref<2xindex>
  %size = memref.dim %matrix, %i : memref<?x?xf32>
  %later = arith.addi %i, %j : index
  %stays = memref.dim %matrix, %later : memref<?x?xf32>
  return %size, %stays : index, index
}

// OUTPUT:
func.func @of_tensor(%arg0: tensor<12xf32>, %arg1: tensor<2xi32>, %arg2: index) -> index {
  %extracted = tensor.extract %arg1[%arg2] : tensor<2xi32>
  %0 = arith.index_cast %extracted : i32 to index
  return %0 : index
}
func.func @of_buffer(%arg0: memref<12xf32>, %arg1: memref<2xindex>, %arg2: index, %arg3: index, %arg4: index) -> (index, index) {
  %reshape = memref.reshape %arg0(%arg1) : (memref<12xf32>, memref<2xindex>) -> memref<?x?xf32>
  %0 = memref.load %arg1[%arg3] : memref<2xindex>
  memref.store %arg2, %arg1[%arg3] : memref<2xindex>
  %1 = arith.addi %arg3, %arg4 : index
  %dim = memref.dim %reshape, %1 : memref<?x?xf32>
  return %0, %dim : index, index
}

// -----
// pattern: size-from-operands
// pass: --resolve-shaped-type-result-dims
//
// Each size is computed without the op whose result has it.

func.func @sizes(%samples: tensor<?xf32>, %n: index, %x: f32, %more: tensor<4xf32>,
                 %matrix: tensor<?x4xf32>, %out: tensor<?xf32>)
    -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %samples low[1] high[%n] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %longer = tensor.dim %padded, %c0 : tensor<?xf32>
  %joined = tensor.concat dim(0) %samples, %more : (tensor<?xf32>, tensor<4xf32>)
    -> tensor<?xf32>
  %sum = tensor.dim %joined, %c0 : tensor<?xf32>
  %flat = tensor.collapse_shape %matrix [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %product = tensor.dim %flat, %c0 : tensor<?xf32>
  %copied = linalg.copy ins(%samples : tensor<?xf32>) outs(%out : tensor<?xf32>)
    -> tensor<?xf32>
  %same = tensor.dim %copied, %c0 : tensor<?xf32>
  return %longer, %sum, %product, %same : index, index, index, index
}

// OUTPUT:
#map = affine_map<()[s0, s1] -> (s0 + s1 + 1)>
#map1 = affine_map<()[s0] -> (s0 + 4)>
#map2 = affine_map<()[s0] -> (s0 * 4)>
func.func @sizes(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: tensor<4xf32>, %arg4: tensor<?x4xf32>, %arg5: tensor<?xf32>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
  %0 = affine.apply #map()[%dim, %arg1]
  %dim_0 = tensor.dim %arg0, %c0 : tensor<?xf32>
  %1 = affine.apply #map1()[%dim_0]
  %dim_1 = tensor.dim %arg4, %c0 : tensor<?x4xf32>
  %2 = affine.apply #map2()[%dim_1]
  %dim_2 = tensor.dim %arg0, %c0 : tensor<?xf32>
  return %0, %1, %2, %dim_2 : index, index, index, index
}

// -----
// pattern: size-of-shared-output
// pass: --resolve-ranked-shaped-type-result-dims
//
// The threads can't change the shape of what they share.

func.func @report_size(%samples: tensor<?xf32>, %sizes: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %result = scf.forall (%thread) in (4) shared_outs(%shared = %samples) -> (tensor<?xf32>) {
    %size = tensor.dim %shared, %c0 : tensor<?xf32>
    memref.store %size, %sizes[%thread] : memref<4xindex>
  }
  return
}

// OUTPUT:
func.func @report_size(%arg0: tensor<?xf32>, %arg1: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<?xf32>) {
    %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
    memref.store %dim, %arg1[%arg2] : memref<4xindex>
    scf.forall.in_parallel {
    }
  }
  return
}

// -----
// pattern: extract-of-generate
//
// The region is evaluated for the one index. A region that reads memory might see other contents by then.

func.func @one_square(%i: index) -> index {
  %squares = tensor.generate {
  ^bb0(%at: index):
    %square = arith.muli %at, %at : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %element = tensor.extract %squares[%i] : tensor<8xindex>
  return %element : index
}

func.func @snapshot(%buffer: memref<8xf32>, %x: f32, %i: index) -> f32 {
  %snapshot = tensor.generate {
  ^bb0(%at: index):
    %loaded = memref.load %buffer[%at] : memref<8xf32>
    tensor.yield %loaded : f32
  } : tensor<8xf32>
  memref.store %x, %buffer[%i] : memref<8xf32>
  %element = tensor.extract %snapshot[%i] : tensor<8xf32>
  return %element : f32
}

// OUTPUT:
func.func @one_square(%arg0: index) -> index {
  %0 = arith.muli %arg0, %arg0 : index
  return %0 : index
}
func.func @snapshot(%arg0: memref<8xf32>, %arg1: f32, %arg2: index) -> f32 {
  %generated = tensor.generate  {
  ^bb0(%arg3: index):
    %0 = memref.load %arg0[%arg3] : memref<8xf32>
    tensor.yield %0 : f32
  } : tensor<8xf32>
  memref.store %arg1, %arg0[%arg2] : memref<8xf32>
  %extracted = tensor.extract %generated[%arg2] : tensor<8xf32>
  return %extracted : f32
}

// -----
// pattern: extract-of-index-cast
//
// Only the element that is read is converted.

func.func @one_index(%integers: tensor<8xi32>, %i: index) -> index {
  %indices = arith.index_cast %integers : tensor<8xi32> to tensor<8xindex>
  %index = tensor.extract %indices[%i] : tensor<8xindex>
  return %index : index
}

// OUTPUT:
func.func @one_index(%arg0: tensor<8xi32>, %arg1: index) -> index {
  %extracted = tensor.extract %arg0[%arg1] : tensor<8xi32>
  %0 = arith.index_cast %extracted : i32 to index
  return %0 : index
}

// -----
// pattern: size-from-operands
// pass: --resolve-shaped-type-result-dims
//
// These ops are given the size, or have that of one operand.

func.func @passed_on(%x: f32, %n: index, %part: tensor<2xf32>, %samples: tensor<?xf32>,
                     %top: tensor<2x?xf32>, %bottom: tensor<3x?xf32>)
    -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %splat = tensor.splat %x[%n] : tensor<?xf32>
  %given = tensor.dim %splat, %c0 : tensor<?xf32>
  %updated = tensor.insert_slice %part into %samples[0] [2] [1]
    : tensor<2xf32> into tensor<?xf32>
  %of_destination = tensor.dim %updated, %c0 : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%samples) : tensor<?xf32>
  %of_original = tensor.dim %copy, %c0 : tensor<?xf32>
  %stacked = tensor.concat dim(0) %top, %bottom : (tensor<2x?xf32>, tensor<3x?xf32>)
    -> tensor<5x?xf32>
  %of_first = tensor.dim %stacked, %c1 : tensor<5x?xf32>
  return %given, %of_destination, %of_original, %of_first : index, index, index, index
}

// OUTPUT:
func.func @passed_on(%arg0: f32, %arg1: index, %arg2: tensor<2xf32>, %arg3: tensor<?xf32>, %arg4: tensor<2x?xf32>, %arg5: tensor<3x?xf32>) -> (index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg3, %c0 : tensor<?xf32>
  %0 = bufferization.alloc_tensor() copy(%arg3) : tensor<?xf32>
  %dim_0 = tensor.dim %arg3, %c0 : tensor<?xf32>
  %dim_1 = tensor.dim %arg4, %c1 : tensor<2x?xf32>
  return %arg1, %dim, %dim_0, %dim_1 : index, index, index, index
}
