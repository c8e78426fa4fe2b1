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

// -----
// pass: --linalg-decompose

!rows = tensor<2x8xf32>

func.func @softmax(%t: !rows, %out: !rows) -> !rows {
  %r = linalg.softmax dimension(1) ins(%t : !rows)
    outs(%out : !rows) -> !rows
  return %r : !rows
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

// -----
// pass: --convert-elementwise-to-linalg

func.func @double(%t: tensor<4xf32>)
    -> tensor<4xf32> {
  %r = arith.addf %t, %t : tensor<4xf32>
  return %r : tensor<4xf32>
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
