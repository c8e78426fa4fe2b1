// RUN: run --engine=interp
func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %zero = arith.constant dense<0.0> : tensor<2x2xf32>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%zero : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1.0 : f32
  %rows = vector.transfer_read %square[%c0, %c1], %pad : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %rows : vector<2x2xf32>

  // The same buffer, as a memref and through its descriptor.
  %buffer = memref.alloca() : memref<3xi7>
  %n = arith.constant 100 : i7
  affine.store %n, %buffer[2] : memref<3xi7>
  %descriptor = builtin.unrealized_conversion_cast %buffer : memref<3xi7> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %base = llvm.extractvalue %descriptor[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %last = llvm.getelementptr %base[2] : (!llvm.ptr) -> !llvm.ptr, i7
  %loaded = llvm.load %last : !llvm.ptr -> i7
  vector.print %loaded : i7

  // Poison does no harm until it is observed.
  %poison = ub.poison : i7
  %true = arith.constant true
  %chosen = arith.select %true, %n, %poison : i7
  vector.print %chosen : i7
  return
}
// OUTPUT:
( ( 10, -1 ), ( 22, -1 ) )
-28
-28
