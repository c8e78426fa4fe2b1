// Globals that hold addresses, constructors, switches, a growing stack, copies and printf.
!entry = !llvm.struct<(i8, ptr, i128)>

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @format("%s %ld %g\0A\00")
llvm.mlir.global internal constant @word("a word\00")
llvm.mlir.global internal @entry() : !entry {
  %zero = llvm.mlir.zero : !entry
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %later = llvm.getelementptr %word[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %entry = llvm.insertvalue %later, %zero[1] : !entry
  llvm.return %entry : !entry
}
llvm.mlir.global_ctors ctors = [@second, @first], priorities = [2 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@first], priorities = [1 : i32], data = [#llvm.zero]

llvm.func @show(%n: i64) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %at = llvm.mlir.addressof @entry : !llvm.ptr
  %entry = llvm.load %at : !llvm.ptr -> !entry
  %word = llvm.extractvalue %entry[1] : !entry
  %x = llvm.sitofp %n : i64 to f64
  %three = llvm.trunc %n : i64 to i32
  %power = llvm.intr.powi(%x, %three) : (f64, i32) -> f64
  llvm.call @printf(%format, %word, %n, %power) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, i64, f64) -> i32
  llvm.return
}

llvm.func @first() {
  %n = llvm.mlir.constant(-2) : i64
  llvm.call @show(%n) : (i64) -> ()
  llvm.return
}

llvm.func @second() {
  %n = llvm.mlir.constant(3) : i64
  llvm.call @show(%n) : (i64) -> ()
  llvm.return
}

llvm.func @main() {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %two = llvm.mlir.constant(2) : i64
  %eight = llvm.mlir.constant(8) : i64
  llvm.br ^loop(%zero : i64)
^loop(%i: i64):
  %next = llvm.add %i, %one : i64
  llvm.switch %i : i64, ^done [
    0: ^loop(%two : i64), 2: ^show(%one : i64), 3: ^loop(%next : i64), 4: ^show(%i : i64), 5: ^loop(%eight : i64), 7: ^done
  ]
^show(%n: i64):
  %top = llvm.intr.stacksave : !llvm.ptr
  %room = llvm.alloca %next x i64 {alignment = 64} : (i64) -> !llvm.ptr
  %copy = llvm.getelementptr %room[1] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %n, %room : i64, !llvm.ptr
  "llvm.intr.memmove"(%copy, %room, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %old = llvm.atomicrmw umax %copy, %two monotonic : !llvm.ptr, i64
  %new = llvm.load %copy : !llvm.ptr -> i64
  llvm.call @show(%new) : (i64) -> ()
  llvm.intr.stackrestore %top : !llvm.ptr
  llvm.br ^loop(%next : i64)
^done:
  llvm.return
}
// PRINTS:
// word -2 0.25
// word 3 27
// word 2 4
// word 4 256
// word -2 0.25
