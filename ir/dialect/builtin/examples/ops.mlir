// op: builtin.module
//
// A file is one module, whether or not it says so. The ops in a module do not run in order: they define symbols, such
// as functions and globals, which other ops refer to by name. A nested module has names of its own, and no SSA value
// can be used across its border. The names of its attributes need a dialect's prefix.

module @geometry attributes {demo.version = 2 : i32} {
  func.func @square(%side: f32) -> f32 {
    %area = arith.mulf %side, %side : f32
    return %area : f32
  }
}

// -----
// op: builtin.unrealized_conversion_cast
//
// A pass that lowers one dialect changes the types of its values, while the ops of other dialects still expect the old
// types. This cast stands between them, and computes nothing. Once both sides are lowered, each cast meets its inverse,
// and `--reconcile-unrealized-casts` removes the pair. A cast that is left over shows that some op was not lowered.

func.func @half_lowered(%i: index) -> index {
  %bits = builtin.unrealized_conversion_cast %i : index to i64
  %twice = llvm.add %bits, %bits : i64
  %result = builtin.unrealized_conversion_cast %twice : i64 to index
  return %result : index
}
