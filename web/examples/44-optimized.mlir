// title: A matmul under -O
// look: No pipeline: -O blocks the loops, packs the operands and keeps a tile of sums in registers. Press Run.
// optimize
// tab: assembly

!matrix = memref<256x256xf32>

func.func @matmul(%a: !matrix, %b: !matrix,
                  %c: !matrix) {
  linalg.matmul ins(%a, %b : !matrix, !matrix)
                outs(%c : !matrix)
  return
}

func.func @main() {
  %one = arith.constant 1.0 : f32
  %a = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  linalg.fill ins(%one : f32) outs(%a : !matrix)
  linalg.fill ins(%one : f32) outs(%c : !matrix)
  call @matmul(%a, %a, %c)
    : (!matrix, !matrix, !matrix) -> ()
  %corner = affine.load %c[255, 255] : !matrix
  vector.print %corner : f32
  return
}
