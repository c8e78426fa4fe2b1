// RUN: run --engine=interp
func.func @main() {
  %narrowed = llvm.mlir.constant(dense<[1, -2]> : vector<2xindex>) : vector<2xi32>
  vector.print %narrowed : vector<2xi32>
  %pair = llvm.mlir.constant([7 : i32, #llvm.zero]) : !llvm.struct<(i32, i64)>
  %zero = llvm.extractvalue %pair[1] : !llvm.struct<(i32, i64)>
  vector.print %zero : i64
  return
}
// OUTPUT:
( 1, -2 )
0
