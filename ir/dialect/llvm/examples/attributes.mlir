// attribute: llvm.overflow
//
// An op's own syntax writes these flags as `overflow<nsw>`; this is their form in a dictionary. If the promise is broken
// the result is poison, which lets LLVM assume that `%x + 1` is greater than `%x`.

llvm.func @next(%x: i32) -> i32 attributes {example.flags = #llvm.overflow<nsw, nuw>} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %next = llvm.add %x, %one overflow<nsw, nuw> : i32
  llvm.return %next : i32
}

// -----
// attribute: llvm.constant_range
//
// As `llvm.range`, it promises that a parameter or a result lies in the range, and is otherwise poison. The upper bound
// is left out, and a range may wrap around. Here the argument is a decimal digit.

llvm.func @square(%digit: i8 {llvm.range = #llvm.constant_range<i8, 0, 10>}) -> i8 {
  %square = llvm.mul %digit, %digit : i8
  llvm.return %square : i8
}

// -----
// attribute: llvm.memory_effects
//
// Each kind of memory has `none`, `read`, `write` or `readwrite`. `argMem` is what the arguments point to, and `other`
// is all that no other entry covers. LLVM may merge two calls of a function that only reads, if nothing writes between.

llvm.func @length(!llvm.ptr) -> i64 attributes {
  memory_effects = #llvm.memory_effects<other = none, argMem = read,
      inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
}

// -----
// attribute: llvm.target_features llvm.framePointerKind llvm.uwtableKind
//
// These tell LLVM's code generator how to compile one function. A feature starts with `+` to allow it, or with `-` to
// forbid it. A frame pointer and unwind tables let a debugger or a profiler walk the stack. The built-in back end
// ignores all three.

llvm.func @profiled() attributes {
  target_features = #llvm.target_features<["+avx2", "-fma"]>,
  frame_pointer = #llvm.framePointerKind<"non-leaf">,
  uwtable_kind = #llvm.uwtableKind<async>
} {
  llvm.return
}

// -----
// attribute: llvm.vscale_range
//
// As a function's `vscale_range`, it bounds `llvm.intr.vscale`. With these bounds a `vector<[4]xf32>` has from 4 to 64
// lanes, as it does on Arm's SVE.

llvm.func @lanes() -> i64 attributes {
  example.bounds = #llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>
} {
  %factor = "llvm.intr.vscale"() : () -> i64
  llvm.return %factor : i64
}
