// Results that a detour would spoil: a division that overflows, and a rounding to a wider float.
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @print(%x: i64) {
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @show(%x: bf16) {
  %bits = llvm.bitcast %x : bf16 to i16
  %wide = llvm.zext %bits : i16 to i64
  llvm.call @print(%wide) : (i64) -> ()
  llvm.return
}
llvm.func @remainders(%x: vector<2xi64>, %y: vector<2xi64>) attributes {no_inline} {
  %zero = llvm.mlir.constant(0) : i64
  %x0 = llvm.extractelement %x[%zero : i64] : vector<2xi64>
  %y0 = llvm.extractelement %y[%zero : i64] : vector<2xi64>
  %scalar = llvm.srem %x0, %y0 : i64
  llvm.call @print(%scalar) : (i64) -> ()
  %lanes = llvm.srem %x, %y : vector<2xi64>
  %sum = "llvm.intr.vector.reduce.add"(%lanes) : (vector<2xi64>) -> i64
  llvm.call @print(%sum) : (i64) -> ()
  llvm.return
}
llvm.func @convert(%x: i64) attributes {no_inline} {
  %signed = llvm.sitofp %x : i64 to bf16
  llvm.call @show(%signed) : (bf16) -> ()
  %wide = llvm.sext %x : i64 to i128
  %from_wide = llvm.sitofp %wide : i128 to bf16
  llvm.call @show(%from_wide) : (bf16) -> ()
  llvm.return
}
llvm.func @main() {
  %x = llvm.mlir.constant(dense<[-9223372036854775808, -7]> : vector<2xi64>) : vector<2xi64>
  %y = llvm.mlir.constant(dense<[-1, 4]> : vector<2xi64>) : vector<2xi64>
  llvm.call @remainders(%x, %y) : (vector<2xi64>, vector<2xi64>) -> ()
  %above_a_tie = llvm.mlir.constant(0x1010000000000001) : i64
  llvm.call @convert(%above_a_tie) : (i64) -> ()
  %negative = llvm.mlir.constant(-0x1010000000000001) : i64
  llvm.call @convert(%negative) : (i64) -> ()
  llvm.return
}
// PRINTS:
// 0
// -3
// 23937
// 23937
// 56705
// 56705
