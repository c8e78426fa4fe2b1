// A matrix product whose sizes no vector length divides.
func.func @kernel(%a: memref<417x333xf32>, %b: memref<333x571xf32>, %c: memref<417x571xf32>) {
  linalg.matmul ins(%a, %b : memref<417x333xf32>, memref<333x571xf32>) outs(%c : memref<417x571xf32>)
  return
}
