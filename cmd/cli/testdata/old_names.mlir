// RUN: opt --loop-coalescing --affine-loop-unroll=unroll-full --mlir-print-debuginfo --mlir-pretty-debuginfo
func.func private @f() loc(callsite("inner.py":1:2 at "outer"))
// OUTPUT:
note: 'loop-coalescing' is now called 'affine-loop-coalescing'
note: the option 'unroll-full' of affine-loop-unroll is now 'unroll-factor=-1'
module {
  func.func private @f() inner.py:1:2 at "outer"
} <stdin>:0:0
