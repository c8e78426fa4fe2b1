llvm.func @printI64(i64)
llvm.func @printNewline()

llvm.func @show(%x: i64) {
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

// It is small enough to inline, but must still get a copy.
llvm.func @spoil(%p: !llvm.ptr {llvm.byval = !llvm.array<40 x i64>}) -> i64 {
  %last = llvm.getelementptr %p[39] : (!llvm.ptr) -> !llvm.ptr, i64
  %old = llvm.load %last : !llvm.ptr -> i64
  %zero = llvm.mlir.constant(0) : i64
  llvm.store %zero, %last : i64, !llvm.ptr
  llvm.return %old : i64
}

llvm.mlir.global thread_local @own(dense<7> : tensor<40xi64>) : !llvm.array<40 x i64>
llvm.func extern_weak @missing()

llvm.func @main() {
  %own = llvm.mlir.addressof @own : !llvm.ptr
  %first = llvm.call @spoil(%own) : (!llvm.ptr) -> i64
  llvm.call @show(%first) : (i64) -> ()
  %second = llvm.call @spoil(%own) : (!llvm.ptr) -> i64
  llvm.call @show(%second) : (i64) -> ()

  %missing = llvm.mlir.addressof @missing : !llvm.ptr
  %address = llvm.ptrtoint %missing : !llvm.ptr to i64
  llvm.call @show(%address) : (i64) -> ()

  %nan = llvm.mlir.constant(0x7FA00000 : f32) : f32
  %isQuiet = "llvm.intr.is.fpclass"(%nan) <{bit = 2 : i32}> : (f32) -> i1
  %quiet = llvm.zext %isQuiet : i1 to i64
  llvm.call @show(%quiet) : (i64) -> ()
  llvm.return
}

// PRINTS:
// 7
// 7
// 0
// 0
