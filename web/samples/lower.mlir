// pass: --convert-arith-to-llvm
// pass: --convert-cf-to-llvm
// pass: --convert-func-to-llvm
// pass: --finalize-memref-to-llvm
// pass: --convert-to-llvm
// pass: --llvm-request-c-wrappers

func.func @get(%m: memref<8xf32>, %i: index) -> f32 {
  %c8 = arith.constant 8 : index
  %inside = arith.cmpi ult, %i, %c8 : index
  cf.cond_br %inside, ^load, ^outside
^load:
  %x = memref.load %m[%i] : memref<8xf32>
  return %x : f32
^outside:
  %zero = arith.constant 0.0 : f32
  return %zero : f32
}

// -----
// pass: --convert-index-to-llvm

func.func @bytes(%rows: index, %row: index) -> index {
  %r = index.mul %rows, %row
  return %r : index
}

// -----
// pass: --convert-ub-to-llvm

func.func @anything() -> i32 {
  %r = ub.poison : i32
  return %r : i32
}

// -----
// pass: --reconcile-unrealized-casts

func.func @there_and_back(%x: i64) -> i64 {
  %there = builtin.unrealized_conversion_cast %x
    : i64 to index
  %back = builtin.unrealized_conversion_cast %there
    : index to i64
  return %back : i64
}
