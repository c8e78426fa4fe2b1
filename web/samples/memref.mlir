// pass: --fold-memref-alias-ops
// pass: --test-fold-memref-alias-options
// pass: --expand-strided-metadata

!row = memref<8xf32, strided<[1], offset: ?>>

func.func @element(%m: memref<8x8xf32>, %i: index,
                   %j: index) -> f32 {
  %row = memref.subview %m[%i, 0] [1, 8] [1, 1]
    : memref<8x8xf32> to !row
  %x = memref.load %row[%j] : !row
  return %x : f32
}

// -----
// pass: --expand-realloc

func.func @grow(%m: memref<?xf32>, %n: index)
    -> memref<?xf32> {
  %larger = memref.realloc %m(%n)
    : memref<?xf32> to memref<?xf32>
  return %larger : memref<?xf32>
}

// -----
// pass: --memref-expand

!matrix = memref<?x?xf32>

func.func @fold(%m: memref<?xf32>,
                %shape: memref<2xindex>) -> !matrix {
  %matrix = memref.reshape %m(%shape)
    : (memref<?xf32>, memref<2xindex>) -> !matrix
  return %matrix : !matrix
}

// -----
// pass: --normalize-memrefs

#blocked = affine_map<(i) -> (i floordiv 4, i mod 4)>

func.func @layout(%x: f32) {
  %m = memref.alloc() : memref<16xf32, #blocked>
  affine.store %x, %m[5] : memref<16xf32, #blocked>
  return
}

// -----
// pass: --resolve-shaped-type-result-dims
// pass: --resolve-ranked-shaped-type-result-dims

func.func @size(%t: tensor<?xf32>, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %size = tensor.dim %padded, %c0 : tensor<?xf32>
  return %size : index
}
