// RUN: run --convert-vector-to-scf

// The trips share the buffer that the vector goes through. One for each would overflow the stack.

func.func @main() {
  %zero = arith.constant 0 : index
  %none = arith.constant 0 : i64
  %ones = arith.constant dense<1> : vector<8x16xi64>
  %m = memref.alloc() : memref<8x16xi64>
  linalg.fill ins(%none : i64) outs(%m : memref<8x16xi64>)
  affine.for %i = 0 to 300000 {
    %old = vector.transfer_read %m[%zero, %zero], %none : memref<8x16xi64>, vector<8x16xi64>
    %new = arith.addi %old, %ones : vector<8x16xi64>
    vector.transfer_write %new, %m[%zero, %zero] : vector<8x16xi64>, memref<8x16xi64>
  }
  %count = affine.load %m[7, 15] : memref<8x16xi64>
  vector.print %count : i64
  return
}

// OUTPUT:
300000
