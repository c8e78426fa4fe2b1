// RUN: asm

// In memory, each row of the vector takes the room of four numbers.
func.func @f(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
  %whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %whole : memref<vector<2x3xf32>>
}

// OUTPUT:
<stdin>:5:12: error: 'vector.type_cast' op can't be lowered in this form: --convert-to-llvm leaves it (--trace-rewrites says why)
  %whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
           ^
exit status 1
