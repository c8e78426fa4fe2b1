// RUN: run -O

// Element [i, j] is number i + j, so the order of the trips matters. The second call has rows that are apart.

func.func @number(%m: memref<8x8xi32, strided<[?, 1]>>) {
  affine.for %j = 0 to 8 {
    affine.for %i = 0 to 8 {
      %column = arith.index_cast %j : index to i32
      affine.store %column, %m[%i, %j] : memref<8x8xi32, strided<[?, 1]>>
    }
  }
  return
}

func.func @show(%stride: index) {
  %all = memref.alloca() : memref<64xi32>
  %view = memref.reinterpret_cast %all to offset: [0], sizes: [8, 8], strides: [%stride, 1]
    : memref<64xi32> to memref<8x8xi32, strided<[?, 1]>>
  call @number(%view) : (memref<8x8xi32, strided<[?, 1]>>) -> ()
  %start = affine.vector_load %all[0] : memref<64xi32>, vector<12xi32>
  vector.print %start : vector<12xi32>
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  call @show(%one) : (index) -> ()
  call @show(%eight) : (index) -> ()
  return
}

// OUTPUT:
( 0, 1, 2, 3, 4, 5, 6, 7, 7, 7, 7, 7 )
( 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3 )
