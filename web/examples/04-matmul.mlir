// title: A vectorized matmul
// look: One linalg op becomes three loops, and then packed ymm arithmetic. Run compares it with scalar code.
// pass: --convert-linalg-to-affine-loops
// pass: --affine-super-vectorize=virtual-vector-size=8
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
