// RUN: run --affine-data-copy-generate="generate-dma=false fast-mem-space=0" --engine=interp

// Only row 1 exists, and the condition rules it out. No element may be read for the sake of this access.
func.func @never(%n: index, %m: memref<2x17xf64>) {
  affine.for %i = 1 to %n {
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
      %x = affine.load %m[%i, %i - 1] : memref<2x17xf64>
    }
  }
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %m = memref.alloca() : memref<2x17xf64>
  call @never(%one, %m) : (index, memref<2x17xf64>) -> ()
  vector.print %one : index
  return
}

// OUTPUT:
1
