// RUN: run --engine=interp --affine-data-copy-generate=generate-dma=false

// The columns bound %k by 8, but the buffer has fewer rows than that.
func.func @sum(%m: memref<?x4xi32>, %k: index) -> i32 {
  %fixed = affine.load %m[1, symbol(%k) floordiv 2] : memref<?x4xi32>
  %moving = affine.load %m[symbol(%k), symbol(%k) floordiv 2] : memref<?x4xi32>
  %sum = arith.addi %fixed, %moving : i32
  return %sum : i32
}

func.func @main() {
  %zero = arith.constant 0 : index
  %rows = arith.constant 2 : index
  %three = arith.constant 3 : i32
  %m = memref.alloca(%rows) : memref<?x4xi32>
  linalg.fill ins(%three : i32) outs(%m : memref<?x4xi32>)
  %sum = call @sum(%m, %zero) : (memref<?x4xi32>, index) -> i32
  vector.print %sum : i32
  return
}

// OUTPUT:
6
