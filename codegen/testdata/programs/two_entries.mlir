// A cycle with two entries is no natural loop, but its blocks still run many times in a pass of the loop around it.
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.mlir.global @count(0 : i64) : i64
llvm.func @f(%enter_late: i1, %n: i64) attributes {no_inline} {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %count = llvm.mlir.addressof @count : !llvm.ptr
  llvm.br ^outer(%zero : i64)
^outer(%i: i64):
  llvm.cond_br %enter_late, ^late(%zero : i64), ^early(%zero : i64)
^early(%j: i64):
  llvm.br ^late(%j : i64)
^late(%k: i64):
  %old = llvm.load %count : !llvm.ptr -> i64
  %new = llvm.add %old, %one : i64
  llvm.store %new, %count : i64, !llvm.ptr
  %next_k = llvm.add %k, %one : i64
  %again = llvm.icmp "slt" %next_k, %n : i64
  llvm.cond_br %again, ^early(%next_k : i64), ^latch
^latch:
  %next_i = llvm.add %i, %one : i64
  %more = llvm.icmp "slt" %next_i, %n : i64
  llvm.cond_br %more, ^outer(%next_i : i64), ^done
^done:
  llvm.return
}
llvm.func @main() {
  %true = llvm.mlir.constant(true) : i1
  %five = llvm.mlir.constant(5) : i64
  llvm.call @f(%true, %five) : (i1, i64) -> ()
  %count = llvm.mlir.addressof @count : !llvm.ptr
  %total = llvm.load %count : !llvm.ptr -> i64
  llvm.call @printI64(%total) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
// PRINTS:
// 25
