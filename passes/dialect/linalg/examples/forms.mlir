// pattern: generalize
// pass: --linalg-generalize-named-ops
//
// The generic op shows the maps, the loops and the widening of the factors that the name implies.

func.func @product(%matrix: tensor<4x8xi8>, %vector: tensor<8xi8>, %sums: tensor<4xi32>)
    -> tensor<4xi32> {
  %result = linalg.matvec ins(%matrix, %vector : tensor<4x8xi8>, tensor<8xi8>)
    outs(%sums : tensor<4xi32>) -> tensor<4xi32>
  return %result : tensor<4xi32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @product(%arg0: tensor<4x8xi8>, %arg1: tensor<8xi8>, %arg2: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : tensor<4x8xi8>, tensor<8xi8>) outs(%arg2 : tensor<4xi32>) {
  ^bb0(%in: i8, %in_0: i8, %out: i32):
    %1 = arith.extsi %in : i8 to i32
    %2 = arith.extsi %in_0 : i8 to i32
    %3 = arith.muli %1, %2 : i32
    %4 = arith.addi %out, %3 : i32
    linalg.yield %4 : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----
// pattern: specialize
// pass: --linalg-specialize-generic-ops
//
// The order of the operands does not matter in a sum, but does in a difference.

func.func @swapped(%a: tensor<8xf32>, %b: tensor<8xf32>, %out: tensor<8xf32>)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>) {
  ^bb0(%first: f32, %second: f32, %unused: f32):
    %sum = arith.addf %second, %first : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  %stays = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>) {
  ^bb0(%first: f32, %second: f32, %unused: f32):
    %difference = arith.subf %second, %first : f32
    linalg.yield %difference : f32
  } -> tensor<8xf32>
  return %sums, %stays : tensor<8xf32>, tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @swapped(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %0 = linalg.add ins(%arg0, %arg1 : tensor<8xf32>, tensor<8xf32>) outs(%arg2 : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<8xf32>, tensor<8xf32>) outs(%arg2 : tensor<8xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %2 = arith.subf %in_0, %in : f32
    linalg.yield %2 : f32
  } -> tensor<8xf32>
  return %0, %1 : tensor<8xf32>, tensor<8xf32>
}

// -----
// pattern: specialize
// pass: --linalg-specialize-generic-ops
//
// For a nest that only moves elements, the maps decide the name.

func.func @moves(%matrix: tensor<4x2xf32>, %out: tensor<2x4xf32>, %row: tensor<4xf32>,
                 %x: f32) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
  %flipped = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%matrix : tensor<4x2xf32>) outs(%out : tensor<2x4xf32>) {
  ^bb0(%element: f32, %unused: f32):
    linalg.yield %element : f32
  } -> tensor<2x4xf32>
  %repeated = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<4xf32>) outs(%out : tensor<2x4xf32>) {
  ^bb0(%element: f32, %unused: f32):
    linalg.yield %element : f32
  } -> tensor<2x4xf32>
  %filled = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out : tensor<2x4xf32>) {
  ^bb0(%unused: f32):
    linalg.yield %x : f32
  } -> tensor<2x4xf32>
  return %flipped, %repeated, %filled : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
}

// OUTPUT:
func.func @moves(%arg0: tensor<4x2xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<4xf32>, %arg3: f32) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
  %transposed = linalg.transpose ins(%arg0 : tensor<4x2xf32>) outs(%arg1 : tensor<2x4xf32>) permutation = [1, 0] 
  %broadcasted = linalg.broadcast ins(%arg2 : tensor<4xf32>) outs(%arg1 : tensor<2x4xf32>) dimensions = [0] 
  %0 = linalg.fill ins(%arg3 : f32) outs(%arg1 : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %transposed, %broadcasted, %0 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
}

// -----
// pattern: separate-rearrangements
// pass: --linalg-specialize-generic-ops
//
// What is left has plain maps, and so can become a `linalg.add`.

func.func @add_bias_to_transpose(%matrix: tensor<4x2xf32>, %bias: tensor<4xf32>,
                                 %out: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%matrix, %bias : tensor<4x2xf32>, tensor<4xf32>) outs(%out : tensor<2x4xf32>) {
  ^bb0(%element: f32, %term: f32, %unused: f32):
    %sum = arith.addf %element, %term : f32
    linalg.yield %sum : f32
  } -> tensor<2x4xf32>
  return %result : tensor<2x4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @add_bias_to_transpose(%arg0: tensor<4x2xf32>, %arg1: tensor<4xf32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = tensor.empty() : tensor<2x4xf32>
  %transposed = linalg.transpose ins(%arg0 : tensor<4x2xf32>) outs(%0 : tensor<2x4xf32>) permutation = [1, 0] 
  %1 = tensor.empty() : tensor<2x4xf32>
  %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%1 : tensor<2x4xf32>) dimensions = [0] 
  %2 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%transposed, %broadcasted : tensor<2x4xf32>, tensor<2x4xf32>) outs(%arg2 : tensor<2x4xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %3 = arith.addf %in, %in_0 : f32
    linalg.yield %3 : f32
  } -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// -----
// pattern: elementwise-to-generic
// pass: --convert-elementwise-to-linalg
//
// The result has another element type than the operand, so it starts from an empty tensor. An op on scalars stays.

func.func @truncate(%samples: tensor<?xf32>, %x: f32, %y: f32) -> (tensor<?xi32>, f32) {
  %whole = arith.fptosi %samples : tensor<?xf32> to tensor<?xi32>
  %sum = arith.addf %x, %y : f32
  return %whole, %sum : tensor<?xi32>, f32
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @truncate(%arg0: tensor<?xf32>, %arg1: f32, %arg2: f32) -> (tensor<?xi32>, f32) {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
  %0 = tensor.empty(%dim) : tensor<?xi32>
  %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<?xf32>) outs(%0 : tensor<?xi32>) {
  ^bb0(%in: f32, %out: i32):
    %3 = arith.fptosi %in : f32 to i32
    linalg.yield %3 : i32
  } -> tensor<?xi32>
  %2 = arith.addf %arg1, %arg2 : f32
  return %1, %2 : tensor<?xi32>, f32
}

// -----
// pattern: decompose-softmax
// pass: --linalg-decompose
//
// Subtracting the maximum changes no quotient, and keeps the exponentials from overflowing.

func.func @probabilities(%scores: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.softmax dimension(0) ins(%scores : tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %result : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @probabilities(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.empty() : tensor<f32>
  %cst = arith.constant 0x7FC00000 : f32
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<f32>) -> tensor<f32>
  %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg0 : tensor<8xf32>) outs(%1 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %7 = arith.maxnumf %in, %out : f32
    linalg.yield %7 : f32
  } -> tensor<f32>
  %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%arg0, %2 : tensor<8xf32>, tensor<f32>) outs(%arg1 : tensor<8xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %7 = arith.subf %in, %in_1 : f32
    %8 = math.exp %7 : f32
    linalg.yield %8 : f32
  } -> tensor<8xf32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %4 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<f32>) -> tensor<f32>
  %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%3 : tensor<8xf32>) outs(%4 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %7 = arith.addf %in, %out : f32
    linalg.yield %7 : f32
  } -> tensor<f32>
  %6 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%3, %5 : tensor<8xf32>, tensor<f32>) outs(%arg1 : tensor<8xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %7 = arith.divf %in, %in_1 : f32
    linalg.yield %7 : f32
  } -> tensor<8xf32>
  return %6 : tensor<8xf32>
}

// -----
// pattern: lower-pack
// pass: --linalg-decompose
//
// The rows are padded to whole tiles and split, and the dimension within a tile is moved last.

func.func @into_tiles(%matrix: tensor<7x3xf32>, %out: tensor<2x3x4xf32>, %x: f32)
    -> tensor<2x3x4xf32> {
  %tiles = linalg.pack %matrix padding_value(%x : f32) inner_dims_pos = [0]
    inner_tiles = [4] into %out : tensor<7x3xf32> -> tensor<2x3x4xf32>
  return %tiles : tensor<2x3x4xf32>
}

// OUTPUT:
func.func @into_tiles(%arg0: tensor<7x3xf32>, %arg1: tensor<2x3x4xf32>, %arg2: f32) -> tensor<2x3x4xf32> {
  %padded = tensor.pad %arg0 low[0, 0] high[1, 0] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg2 : f32
  } : tensor<7x3xf32> to tensor<8x3xf32>
  %expanded = tensor.expand_shape %padded [[0, 1], [2]] output_shape [2, 4, 3] : tensor<8x3xf32> into tensor<2x4x3xf32>
  %transposed = linalg.transpose ins(%expanded : tensor<2x4x3xf32>) outs(%arg1 : tensor<2x3x4xf32>) permutation = [0, 2, 1] 
  return %transposed : tensor<2x3x4xf32>
}

// -----
// pattern: lower-unpack
// pass: --linalg-decompose
//
// The dimension within a tile is moved back and merged, and the padding is cut off.

func.func @out_of_tiles(%tiles: tensor<2x3x4xf32>, %out: tensor<7x3xf32>)
    -> tensor<7x3xf32> {
  %matrix = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %out
    : tensor<2x3x4xf32> -> tensor<7x3xf32>
  return %matrix : tensor<7x3xf32>
}

// OUTPUT:
func.func @out_of_tiles(%arg0: tensor<2x3x4xf32>, %arg1: tensor<7x3xf32>) -> tensor<7x3xf32> {
  %0 = tensor.empty() : tensor<2x4x3xf32>
  %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%0 : tensor<2x4x3xf32>) permutation = [0, 2, 1] 
  %collapsed = tensor.collapse_shape %transposed [[0, 1], [2]] : tensor<2x4x3xf32> into tensor<8x3xf32>
  %extracted_slice = tensor.extract_slice %collapsed[0, 0] [7, 3] [1, 1] : tensor<8x3xf32> to tensor<7x3xf32>
  %1 = linalg.copy ins(%extracted_slice : tensor<7x3xf32>) outs(%arg1 : tensor<7x3xf32>) -> tensor<7x3xf32>
  return %1 : tensor<7x3xf32>
}

// -----
// pattern: linalg-to-loops
// pass: --convert-linalg-to-loops
//
// The index of the signal is the sum of both loops. An op on tensors has nowhere to store, and stays.

func.func @convolve(%signal: memref<8xf32>, %filter: memref<3xf32>, %sums: memref<6xf32>,
                    %out: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  linalg.conv_1d ins(%signal, %filter : memref<8xf32>, memref<3xf32>)
    outs(%sums : memref<6xf32>)
  %stays = linalg.fill ins(%x : f32) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return %stays : tensor<4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0 + d1)>
func.func @convolve(%arg0: memref<8xf32>, %arg1: memref<3xf32>, %arg2: memref<6xf32>, %arg3: tensor<4xf32>, %arg4: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c3 = arith.constant 3 : index
  scf.for %arg5 = %c0 to %c6 step %c1 {
    scf.for %arg6 = %c0 to %c3 step %c1 {
      %1 = affine.apply #map(%arg5, %arg6)
      %2 = memref.load %arg0[%1] : memref<8xf32>
      %3 = memref.load %arg1[%arg6] : memref<3xf32>
      %4 = memref.load %arg2[%arg5] : memref<6xf32>
      %5 = arith.mulf %2, %3 : f32
      %6 = arith.addf %4, %5 : f32
      memref.store %6, %arg2[%arg5] : memref<6xf32>
    }
  }
  %0 = linalg.fill ins(%arg4 : f32) outs(%arg3 : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----
// pattern: linalg-to-affine-loops
// pass: --convert-linalg-to-affine-loops
//
// A dynamic size becomes a symbol in the loop's bound.

func.func @fill(%buffer: memref<?xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%buffer : memref<?xf32>)
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<?xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  affine.for %arg2 = 0 to %dim {
    affine.store %arg1, %arg0[%arg2] : memref<?xf32>
  }
  return
}

// -----
// pattern: linalg-to-parallel-loops
// pass: --convert-linalg-to-parallel-loops
//
// The rows are independent, but the terms of one sum are not.

func.func @product(%matrix: memref<4x8xf32>, %vector: memref<8xf32>, %sums: memref<4xf32>) {
  linalg.matvec ins(%matrix, %vector : memref<4x8xf32>, memref<8xf32>)
    outs(%sums : memref<4xf32>)
  return
}

// OUTPUT:
func.func @product(%arg0: memref<4x8xf32>, %arg1: memref<8xf32>, %arg2: memref<4xf32>) {
  %c8 = arith.constant 8 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%arg3) = (%c0) to (%c4) step (%c1) {
    scf.for %arg4 = %c0 to %c8 step %c1 {
      %0 = memref.load %arg0[%arg3, %arg4] : memref<4x8xf32>
      %1 = memref.load %arg1[%arg4] : memref<8xf32>
      %2 = memref.load %arg2[%arg3] : memref<4xf32>
      %3 = arith.mulf %0, %1 : f32
      %4 = arith.addf %2, %3 : f32
      memref.store %4, %arg2[%arg3] : memref<4xf32>
    }
    scf.reduce 
  }
  return
}

// -----
// pattern: linalg-to-call
// pass: --convert-linalg-to-std
//
// The buffers are cast to a layout with dynamic strides, so that one function serves any view.

func.func @inner_product(%a: memref<?xf32>, %b: memref<?xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%sum : memref<f32>)
  return
}

// OUTPUT:
func.func private @linalg_dot_viewsxf32_viewsxf32_viewf32(memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<f32, strided<[], offset: ?>>) attributes {llvm.emit_c_interface}
func.func @inner_product(%arg0: memref<?xf32>, %arg1: memref<?xf32>, %arg2: memref<f32>) {
  %cast = memref.cast %arg0 : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %cast_0 = memref.cast %arg1 : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %cast_1 = memref.cast %arg2 : memref<f32> to memref<f32, strided<[], offset: ?>>
  call @linalg_dot_viewsxf32_viewsxf32_viewf32(%cast, %cast_0, %cast_1) : (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<f32, strided<[], offset: ?>>) -> ()
  return
}

// -----
// pattern: generalize
// pass: --linalg-generalize-named-ops
//
// A name stands for other arithmetic on other elements: the sum of two bits is their `or`. A copy converts.

func.func @elements(%bits: memref<4xi1>, %floats: memref<4xf32>, %integers: memref<4xi32>,
                    %numbers: memref<4xcomplex<f32>>) {
  linalg.add ins(%bits, %bits : memref<4xi1>, memref<4xi1>) outs(%bits : memref<4xi1>)
  linalg.copy ins(%floats : memref<4xf32>) outs(%integers : memref<4xi32>)
  linalg.copy ins(%floats : memref<4xf32>) outs(%numbers : memref<4xcomplex<f32>>)
  linalg.mul ins(%numbers, %numbers : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>)
    outs(%numbers : memref<4xcomplex<f32>>)
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @elements(%arg0: memref<4xi1>, %arg1: memref<4xf32>, %arg2: memref<4xi32>, %arg3: memref<4xcomplex<f32>>) {
  %cst = arith.constant 0.000000e+00 : f32
  linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg0 : memref<4xi1>, memref<4xi1>) outs(%arg0 : memref<4xi1>) {
  ^bb0(%in: i1, %in_0: i1, %out: i1):
    %0 = arith.ori %in, %in_0 : i1
    linalg.yield %0 : i1
  }
  linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg1 : memref<4xf32>) outs(%arg2 : memref<4xi32>) {
  ^bb0(%in: f32, %out: i32):
    %0 = arith.fptosi %in : f32 to i32
    linalg.yield %0 : i32
  }
  linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg1 : memref<4xf32>) outs(%arg3 : memref<4xcomplex<f32>>) {
  ^bb0(%in: f32, %out: complex<f32>):
    %0 = complex.create %in, %cst : complex<f32>
    linalg.yield %0 : complex<f32>
  }
  linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg3, %arg3 : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%arg3 : memref<4xcomplex<f32>>) {
  ^bb0(%in: complex<f32>, %in_0: complex<f32>, %out: complex<f32>):
    %0 = complex.mul %in, %in_0 : complex<f32>
    linalg.yield %0 : complex<f32>
  }
  return
}
