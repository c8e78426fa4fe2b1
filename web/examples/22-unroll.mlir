// title: Unroll a loop
// look: The body is copied four times, and a second loop takes the trips that are left over.
// pass: --affine-loop-unroll=unroll-factor=4

func.func @sum(%m: memref<18xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %total = affine.for %i = 0 to 18
      iter_args(%sum = %zero) -> i32 {
    %x = affine.load %m[%i] : memref<18xi32>
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %total : i32
}
