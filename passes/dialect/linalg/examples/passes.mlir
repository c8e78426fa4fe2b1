// pass: --convert-linalg-to-loops
// pass: --convert-linalg-to-affine-loops
// pass: --convert-linalg-to-parallel-loops
// pass: --convert-linalg-to-std
// pass: --linalg-generalize-named-ops
// pass: --linalg-interchange=iterator-interchange=0,2,1
// pass: --linalg-tile=tile-sizes=4,4
// pass: --linalg-vectorize

!matrix = memref<8x8xf32>

func.func @matmul(%a: !matrix, %b: !matrix,
                  %c: !matrix) {
  linalg.matmul ins(%a, %b : !matrix, !matrix)
                outs(%c : !matrix)
  return
}

// OUTPUT:
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %arg3 = %c0 to %c8 step %c1 {
    scf.for %arg4 = %c0 to %c8 step %c1 {
      scf.for %arg5 = %c0 to %c8 step %c1 {
        %0 = memref.load %arg0[%arg3, %arg5] : memref<8x8xf32>
        %1 = memref.load %arg1[%arg5, %arg4] : memref<8x8xf32>
        %2 = memref.load %arg2[%arg3, %arg4] : memref<8x8xf32>
        %3 = arith.mulf %0, %1 : f32
        %4 = arith.addf %2, %3 : f32
        memref.store %4, %arg2[%arg3, %arg4] : memref<8x8xf32>
      }
    }
  }
  return
}

// OUTPUT:
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  affine.for %arg3 = 0 to 8 {
    affine.for %arg4 = 0 to 8 {
      affine.for %arg5 = 0 to 8 {
        %0 = affine.load %arg0[%arg3, %arg5] : memref<8x8xf32>
        %1 = affine.load %arg1[%arg5, %arg4] : memref<8x8xf32>
        %2 = affine.load %arg2[%arg3, %arg4] : memref<8x8xf32>
        %3 = arith.mulf %0, %1 : f32
        %4 = arith.addf %2, %3 : f32
        affine.store %4, %arg2[%arg3, %arg4] : memref<8x8xf32>
      }
    }
  }
  return
}

// OUTPUT:
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%arg3, %arg4) = (%c0, %c0) to (%c8, %c8) step (%c1, %c1) {
    scf.for %arg5 = %c0 to %c8 step %c1 {
      %0 = memref.load %arg0[%arg3, %arg5] : memref<8x8xf32>
      %1 = memref.load %arg1[%arg5, %arg4] : memref<8x8xf32>
      %2 = memref.load %arg2[%arg3, %arg4] : memref<8x8xf32>
      %3 = arith.mulf %0, %1 : f32
      %4 = arith.addf %2, %3 : f32
      memref.store %4, %arg2[%arg3, %arg4] : memref<8x8xf32>
    }
    scf.reduce 
  }
  return
}

// OUTPUT:
func.func private @linalg_matmul_view8x8xf32_view8x8xf32_view8x8xf32(memref<8x8xf32, strided<[?, ?], offset: ?>>, memref<8x8xf32, strided<[?, ?], offset: ?>>, memref<8x8xf32, strided<[?, ?], offset: ?>>) attributes {llvm.emit_c_interface}
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  %cast = memref.cast %arg0 : memref<8x8xf32> to memref<8x8xf32, strided<[?, ?], offset: ?>>
  %cast_0 = memref.cast %arg1 : memref<8x8xf32> to memref<8x8xf32, strided<[?, ?], offset: ?>>
  %cast_1 = memref.cast %arg2 : memref<8x8xf32> to memref<8x8xf32, strided<[?, ?], offset: ?>>
  call @linalg_matmul_view8x8xf32_view8x8xf32_view8x8xf32(%cast, %cast_0, %cast_1) : (memref<8x8xf32, strided<[?, ?], offset: ?>>, memref<8x8xf32, strided<[?, ?], offset: ?>>, memref<8x8xf32, strided<[?, ?], offset: ?>>) -> ()
  return
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : memref<8x8xf32>, memref<8x8xf32>) outs(%arg2 : memref<8x8xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %0 = arith.mulf %in, %in_0 : f32
    %1 = arith.addf %out, %0 : f32
    linalg.yield %1 : f32
  }
  return
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d2)>
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction", "parallel"]} ins(%arg0, %arg1 : memref<8x8xf32>, memref<8x8xf32>) outs(%arg2 : memref<8x8xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %0 = arith.mulf %in, %in_0 : f32
    %1 = arith.addf %out, %0 : f32
    linalg.yield %1 : f32
  }
  return
}

// OUTPUT:
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c8_0 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %c4_1 = arith.constant 4 : index
  scf.for %arg3 = %c0 to %c8 step %c4 {
    scf.for %arg4 = %c0 to %c8_0 step %c4_1 {
      %subview = memref.subview %arg0[%arg3, 0] [4, 8] [1, 1] : memref<8x8xf32> to memref<4x8xf32, strided<[8, 1], offset: ?>>
      %subview_2 = memref.subview %arg1[0, %arg4] [8, 4] [1, 1] : memref<8x8xf32> to memref<8x4xf32, strided<[8, 1], offset: ?>>
      %subview_3 = memref.subview %arg2[%arg3, %arg4] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: ?>>
      linalg.matmul ins(%subview, %subview_2 : memref<4x8xf32, strided<[8, 1], offset: ?>>, memref<8x4xf32, strided<[8, 1], offset: ?>>) outs(%subview_3 : memref<4x4xf32, strided<[8, 1], offset: ?>>)
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
func.func @matmul(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_read %arg0[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x8xf32>, vector<8x8xf32>
  %2 = vector.transfer_read %arg1[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x8xf32>, vector<8x8xf32>
  %3 = vector.transfer_read %arg2[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x8xf32>, vector<8x8xf32>
  %4 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %1, %2, %3 : vector<8x8xf32>, vector<8x8xf32> into vector<8x8xf32>
  vector.transfer_write %4, %arg2[%c0, %c0] {in_bounds = [true, true]} : vector<8x8xf32>, memref<8x8xf32>
  return
}

// -----
// pass: --linalg-tile-and-fuse='tile-sizes=4,4 anchor-op=linalg.matmul'

!matrix = tensor<8x8xf32>

func.func @product(%a: !matrix, %b: !matrix)
    -> !matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %zeros = linalg.fill ins(%zero : f32)
    outs(%empty : !matrix) -> !matrix
  %r = linalg.matmul ins(%a, %b : !matrix, !matrix)
    outs(%zeros : !matrix) -> !matrix
  return %r : !matrix
}

// OUTPUT:
func.func @product(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<8x8xf32>
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c8_0 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %c4_1 = arith.constant 4 : index
  %1 = scf.for %arg2 = %c0 to %c8 step %c4 iter_args(%arg3 = %0) -> (tensor<8x8xf32>) {
    %2 = scf.for %arg4 = %c0 to %c8_0 step %c4_1 iter_args(%arg5 = %arg3) -> (tensor<8x8xf32>) {
      %extracted_slice = tensor.extract_slice %arg0[%arg2, 0] [4, 8] [1, 1] : tensor<8x8xf32> to tensor<4x8xf32>
      %extracted_slice_2 = tensor.extract_slice %arg1[0, %arg4] [8, 4] [1, 1] : tensor<8x8xf32> to tensor<8x4xf32>
      %extracted_slice_3 = tensor.extract_slice %arg5[%arg2, %arg4] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
      %3 = linalg.fill ins(%cst : f32) outs(%extracted_slice_3 : tensor<4x4xf32>) -> tensor<4x4xf32>
      %4 = linalg.matmul ins(%extracted_slice, %extracted_slice_2 : tensor<4x8xf32>, tensor<8x4xf32>) outs(%3 : tensor<4x4xf32>) -> tensor<4x4xf32>
      %inserted_slice = tensor.insert_slice %4 into %arg5[%arg2, %arg4] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
      scf.yield %inserted_slice : tensor<8x8xf32>
    }
    scf.yield %2 : tensor<8x8xf32>
  }
  return %1 : tensor<8x8xf32>
}

// -----
// pass: --linalg-pad

#tile = affine_map<(i) -> (4, 10 - i)>
!tile = tensor<?xf32>

func.func @tile(%t: tensor<10xf32>, %i: index)
    -> !tile {
  %size = affine.min #tile(%i)
  %part = tensor.extract_slice %t[%i] [%size] [1]
    : tensor<10xf32> to !tile
  %r = linalg.add ins(%part, %part : !tile, !tile)
    outs(%part : !tile) -> !tile
  return %r : !tile
}

// OUTPUT:
#map = affine_map<(d0) -> (4, -d0 + 10)>
#map1 = affine_map<()[s0] -> (-s0 + 4)>
func.func @tile(%arg0: tensor<10xf32>, %arg1: index) -> tensor<?xf32> {
  %0 = affine.min #map(%arg1)
  %extracted_slice = tensor.extract_slice %arg0[%arg1] [%0] [1] : tensor<10xf32> to tensor<?xf32>
  %1 = affine.apply #map1()[%0]
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %extracted_slice low[0] high[%1] {
  ^bb0(%arg2: index):
    tensor.yield %cst : f32
  } : tensor<?xf32> to tensor<4xf32>
  %2 = affine.apply #map1()[%0]
  %cst_0 = arith.constant 0.000000e+00 : f32
  %padded_1 = tensor.pad %extracted_slice low[0] high[%2] {
  ^bb0(%arg2: index):
    tensor.yield %cst_0 : f32
  } : tensor<?xf32> to tensor<4xf32>
  %3 = affine.apply #map1()[%0]
  %cst_2 = arith.constant 0.000000e+00 : f32
  %padded_3 = tensor.pad %extracted_slice low[0] high[%3] {
  ^bb0(%arg2: index):
    tensor.yield %cst_2 : f32
  } : tensor<?xf32> to tensor<4xf32>
  %4 = linalg.add ins(%padded, %padded_1 : tensor<4xf32>, tensor<4xf32>) outs(%padded_3 : tensor<4xf32>) -> tensor<4xf32>
  %extracted_slice_4 = tensor.extract_slice %4[0] [%0] [1] : tensor<4xf32> to tensor<?xf32>
  return %extracted_slice_4 : tensor<?xf32>
}

// -----
// pass: --linalg-promote

!tile = memref<4x4xf32, strided<[64, 1], offset: 8>>

func.func @tile(%m: memref<64x64xf32>,
                %out: memref<4x4xf32>) {
  %tile = memref.subview %m[0, 8] [4, 4] [1, 1]
    : memref<64x64xf32> to !tile
  linalg.exp ins(%tile : !tile)
             outs(%out : memref<4x4xf32>)
  return
}

// OUTPUT:
func.func @tile(%arg0: memref<64x64xf32>, %arg1: memref<4x4xf32>) {
  %subview = memref.subview %arg0[0, 8] [4, 4] [1, 1] : memref<64x64xf32> to memref<4x4xf32, strided<[64, 1], offset: 8>>
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c4_0 = arith.constant 4 : index
  %c4_1 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c4_2 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %alloc = memref.alloc() : memref<64xi8>
  %c0 = arith.constant 0 : index
  %view = memref.view %alloc[%c0][%c4, %c4_1] : memref<64xi8> to memref<?x?xf32>
  %c4_3 = arith.constant 4 : index
  %c4_4 = arith.constant 4 : index
  %subview_5 = memref.subview %view[0, 0] [%c4_3, %c4_4] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  linalg.copy ins(%subview : memref<4x4xf32, strided<[64, 1], offset: 8>>) outs(%subview_5 : memref<?x?xf32, strided<[?, 1]>>)
  linalg.exp ins(%subview_5 : memref<?x?xf32, strided<[?, 1]>>) outs(%arg1 : memref<4x4xf32>)
  memref.dealloc %alloc : memref<64xi8>
  return
}

// -----
// pass: --linalg-decompose

!rows = tensor<2x8xf32>

func.func @softmax(%t: !rows, %out: !rows) -> !rows {
  %r = linalg.softmax dimension(1) ins(%t : !rows)
    outs(%out : !rows) -> !rows
  return %r : !rows
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
func.func @softmax(%arg0: tensor<2x8xf32>, %arg1: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = tensor.empty() : tensor<2xf32>
  %cst = arith.constant 0x7FC00000 : f32
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x8xf32>) outs(%1 : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %7 = arith.maxnumf %in, %out : f32
    linalg.yield %7 : f32
  } -> tensor<2xf32>
  %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %2 : tensor<2x8xf32>, tensor<2xf32>) outs(%arg1 : tensor<2x8xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %7 = arith.subf %in, %in_1 : f32
    %8 = math.exp %7 : f32
    linalg.yield %8 : f32
  } -> tensor<2x8xf32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %4 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%3 : tensor<2x8xf32>) outs(%4 : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %7 = arith.addf %in, %out : f32
    linalg.yield %7 : f32
  } -> tensor<2xf32>
  %6 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %5 : tensor<2x8xf32>, tensor<2xf32>) outs(%arg1 : tensor<2x8xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %7 = arith.divf %in, %in_1 : f32
    linalg.yield %7 : f32
  } -> tensor<2x8xf32>
  return %6 : tensor<2x8xf32>
}

// -----
// pass: --linalg-decompose-windows

!image = tensor<1x1x8x2xf32>
!filter = tensor<1x3x2x4xf32>
!out = tensor<1x1x6x4xf32>

func.func @row(%image: !image, %filter: !filter,
               %out: !out) -> !out {
  %r = linalg.conv_2d_nhwc_hwcf
    ins(%image, %filter : !image, !filter)
    outs(%out : !out) -> !out
  return %r : !out
}

// OUTPUT:
func.func @row(%arg0: tensor<1x1x8x2xf32>, %arg1: tensor<1x3x2x4xf32>, %arg2: tensor<1x1x6x4xf32>) -> tensor<1x1x6x4xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 8, 2] [1, 1, 1, 1] : tensor<1x1x8x2xf32> to tensor<1x8x2xf32>
  %extracted_slice_0 = tensor.extract_slice %arg1[0, 0, 0, 0] [1, 3, 2, 4] [1, 1, 1, 1] : tensor<1x3x2x4xf32> to tensor<3x2x4xf32>
  %extracted_slice_1 = tensor.extract_slice %arg2[0, 0, 0, 0] [1, 1, 6, 4] [1, 1, 1, 1] : tensor<1x1x6x4xf32> to tensor<1x6x4xf32>
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%extracted_slice, %extracted_slice_0 : tensor<1x8x2xf32>, tensor<3x2x4xf32>) outs(%extracted_slice_1 : tensor<1x6x4xf32>) -> tensor<1x6x4xf32>
  %inserted_slice = tensor.insert_slice %0 into %arg2[0, 0, 0, 0] [1, 1, 6, 4] [1, 1, 1, 1] : tensor<1x6x4xf32> into tensor<1x1x6x4xf32>
  return %inserted_slice : tensor<1x1x6x4xf32>
}

// -----
// pass: --convert-elementwise-to-linalg

func.func @double(%t: tensor<4xf32>)
    -> tensor<4xf32> {
  %r = arith.addf %t, %t : tensor<4xf32>
  return %r : tensor<4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @double(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg0 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = arith.addf %in, %in_0 : f32
    linalg.yield %1 : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----
// pass: --convert-tensor-to-linalg

func.func @border(%t: tensor<4xf32>, %x: f32)
    -> tensor<6xf32> {
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// OUTPUT:
func.func @border(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<6xf32> {
  %0 = tensor.empty() : tensor<6xf32>
  %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
  %inserted_slice = tensor.insert_slice %arg0 into %1[1] [4] [1] : tensor<4xf32> into tensor<6xf32>
  return %inserted_slice : tensor<6xf32>
}

// -----
// pass: --linalg-fuse-elementwise-ops
// pass: --linalg-specialize-generic-ops
// pass: --linalg-fold-unit-extent-dims

!row = tensor<1x8xf32>
#same = affine_map<(i, j) -> (i, j)>
#each = {indexing_maps = [#same, #same],
         iterator_types = ["parallel", "parallel"]}

func.func @two_steps(%t: !row) -> !row {
  %empty = tensor.empty() : !row
  %grown = linalg.generic #each ins(%t : !row)
      outs(%empty : !row) {
  ^bb0(%x: f32, %old: f32):
    %y = math.exp %x : f32
    linalg.yield %y : f32
  } -> !row
  %r = linalg.generic #each ins(%grown : !row)
      outs(%empty : !row) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !row
  return %r : !row
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @two_steps(%arg0: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %0 = tensor.empty() : tensor<1x8xf32>
  %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x8xf32>) outs(%0 : tensor<1x8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %2 = math.exp %in : f32
    %3 = arith.negf %2 : f32
    linalg.yield %3 : f32
  } -> tensor<1x8xf32>
  return %1 : tensor<1x8xf32>
}

// OUTPUT:
func.func @two_steps(%arg0: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %0 = tensor.empty() : tensor<1x8xf32>
  %1 = linalg.exp ins(%arg0 : tensor<1x8xf32>) outs(%0 : tensor<1x8xf32>) -> tensor<1x8xf32>
  %2 = linalg.negf ins(%1 : tensor<1x8xf32>) outs(%0 : tensor<1x8xf32>) -> tensor<1x8xf32>
  return %2 : tensor<1x8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @two_steps(%arg0: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  %0 = tensor.empty() : tensor<8xf32>
  %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%collapsed : tensor<8xf32>) outs(%0 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %4 = math.exp %in : f32
    linalg.yield %4 : f32
  } -> tensor<8xf32>
  %2 = tensor.empty() : tensor<8xf32>
  %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%1 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %4 = arith.negf %in : f32
    linalg.yield %4 : f32
  } -> tensor<8xf32>
  %expanded = tensor.expand_shape %3 [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  return %expanded : tensor<1x8xf32>
}

// -----
// pass: --linalg-inline-scalar-operands

#scale = {
  indexing_maps = [affine_map<(i) -> ()>,
                   affine_map<(i) -> (i)>],
  iterator_types = ["parallel"]}

func.func @scale(%by: tensor<f32>, %t: tensor<8xf32>)
    -> tensor<8xf32> {
  %r = linalg.generic #scale ins(%by : tensor<f32>)
      outs(%t : tensor<8xf32>) {
  ^bb0(%factor: f32, %x: f32):
    %y = arith.mulf %factor, %x : f32
    linalg.yield %y : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @scale(%arg0: tensor<f32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg1 : tensor<8xf32>) {
  ^bb0(%out: f32):
    %extracted = tensor.extract %arg0[] : tensor<f32>
    %1 = arith.mulf %extracted, %out : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----
// pass: --linalg-detensorize=aggressive-mode

#one = affine_map<() -> ()>
#scalar = {indexing_maps = [#one, #one],
           iterator_types = []}

func.func @negate(%t: tensor<f32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<f32>
  %r = linalg.generic #scalar ins(%t : tensor<f32>)
      outs(%empty : tensor<f32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// OUTPUT:
func.func @negate(%arg0: tensor<f32>) -> tensor<f32> {
  %extracted = tensor.extract %arg0[] : tensor<f32>
  %0 = arith.negf %extracted : f32
  %from_elements = tensor.from_elements %0 : tensor<f32>
  return %from_elements : tensor<f32>
}

// -----
// pass: --fold-tensor-subset-ops

func.func @part(%t: tensor<16xf32>, %i: index,
                %pad: f32) -> vector<4xf32> {
  %part = tensor.extract_slice %t[8] [8] [1]
    : tensor<16xf32> to tensor<8xf32>
  %v = vector.transfer_read %part[%i], %pad
    {in_bounds = [true]}
    : tensor<8xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 8)>
func.func @part(%arg0: tensor<16xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %0 = affine.apply #map()[%arg1]
  %1 = vector.transfer_read %arg0[%0], %arg2 {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}
