// RUN: asm

// In memory, each row of the vector takes the room of four numbers.
func.func @f(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
  %whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %whole : memref<vector<2x3xf32>>
}

// OUTPUT:
<stdin>:5:12: error: 'vector.type_cast' op can't be lowered in this form: --convert-to-llvm leaves it (can't view rows of 3 scalars as vectors, which are padded to a power of two in memory)
  %whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
           ^
exit status 1
