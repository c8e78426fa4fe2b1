// A dot product for each row.
func.func @kernel(%a: memref<1500x1100xf32>, %x: memref<1100xf32>, %y: memref<1500xf32>) {
  linalg.matvec ins(%a, %x : memref<1500x1100xf32>, memref<1100xf32>) outs(%y : memref<1500xf32>)
  return
}
