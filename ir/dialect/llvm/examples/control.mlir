// op: llvm.func llvm.return
//
// Only types of LLVM may stand in the signature, so no `index` or memref. Several results go in one struct. Keywords
// before the name give the linkage and the calling convention, and `...` after the arguments makes the function
// variadic.

llvm.func @square(%x: i32) -> i32 {
  %square = llvm.mul %x, %x : i32
  llvm.return %square : i32
}

// -----
// op: llvm.call
//
// The callee is a symbol, or a pointer whose type is then written before the signature. The calling convention must be
// the callee's own, or the behaviour is undefined.

llvm.func @twice(%x: i32) -> i32 {
  %sum = llvm.add %x, %x : i32
  llvm.return %sum : i32
}

llvm.func @four_times(%x: i32) -> i32 {
  %direct = llvm.call @twice(%x) : (i32) -> i32
  %pointer = llvm.mlir.addressof @twice : !llvm.ptr
  %indirect = llvm.call %pointer(%direct) : !llvm.ptr, (i32) -> i32
  llvm.return %indirect : i32
}

// -----
// type: llvm.func llvm.void
//
// The result comes first, as in C, and is `void` if there is none. No value has either type: a function is passed as a
// pointer. A call of a variadic function spells the type out, since its operands don't show where the fixed ones end.

llvm.func @log(i32, ...)

llvm.func @report(%level: i32, %x: f64) {
  llvm.call @log(%level, %x) vararg(!llvm.func<!llvm.void (i32, ...)>) : (i32, f64) -> ()
  llvm.return
}

// -----
// attribute: llvm.linkage
//
// It says who can see a symbol, and what the linker does with two of one name. `external`, the default, is seen by all,
// and `internal` and `private` only by this module. A `weak` or `linkonce` definition gives way to another. On an
// `llvm.func` it is written as a keyword.

func.func @fallback() attributes {llvm.linkage = #llvm.linkage<weak>} {
  return
}

llvm.func internal @helper() {
  llvm.return
}

// -----
// attribute: llvm.cconv llvm.tailcallkind
//
// The convention says where arguments go and which registers survive a call. `ccc`, the default, is that of C, and
// `fastcc` lets the compiler choose. A `tail` call may reuse the caller's frame, a `musttail` one must, and a `notail`
// one may not. Both attributes are written as keywords.

llvm.func internal fastcc @twice(%x: i32) -> i32 {
  %sum = llvm.add %x, %x : i32
  llvm.return %sum : i32
}

llvm.func @forward(%x: i32) -> i32 {
  %sum = llvm.call fastcc tail @twice(%x) : (i32) -> i32
  llvm.return %sum : i32
}

// -----
// op: llvm.br llvm.cond_br
//
// They pass values to the arguments of their successors, which become phi instructions in LLVM IR. Branching on poison
// is undefined behaviour. `weights` hints at how often each side is taken.

llvm.func @triangle(%n: i8) -> i8 {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  llvm.br ^test(%n, %zero : i8, i8)
^test(%left: i8, %sum: i8):
  %more = llvm.icmp "ne" %left, %zero : i8
  llvm.cond_br %more weights([9, 1]), ^body, ^done
^body:
  %fewer = llvm.sub %left, %one : i8
  %larger = llvm.add %sum, %left : i8
  llvm.br ^test(%fewer, %larger : i8, i8)
^done:
  llvm.return %sum : i8
}

// -----
// op: llvm.switch
//
// The default comes first, and the cases, which are distinct constants, follow in brackets. Unlike in C, no case falls
// through to the next.

llvm.func @pick(%key: i32, %x: f32, %y: f32, %otherwise: f32) -> f32 {
  llvm.switch %key : i32, ^done(%otherwise : f32) [
    0: ^done(%x : f32),
    1: ^done(%y : f32)
  ]
^done(%picked: f32):
  llvm.return %picked : f32
}

// -----
// op: llvm.unreachable
//
// Reaching it is undefined behaviour, so the optimizer may drop the path that leads to it. It ends a block after a call
// that never returns. To stop the program, use `llvm.intr.trap`.

llvm.func @abort()

llvm.func @require(%holds: i1) {
  llvm.cond_br %holds, ^fine, ^fail
^fine:
  llvm.return
^fail:
  llvm.call @abort() : () -> ()
  llvm.unreachable
}
