// RUN: opt --flatten-conditionals --remarks-filter=. --verify-diagnostics

func.func @divides(%m: memref<8xi32>, %is_safe: i1, %divisor: i32) {
  affine.for %i = 0 to 8 {
    %x = affine.load %m[%i] : memref<8xi32>
    // expected-remark @+1 {{can't flatten: one of its sides is long, has effects or may trap}}
    %y = scf.if %is_safe -> i32 {
      %quotient = arith.divsi %x, %divisor : i32
      scf.yield %quotient : i32
    } else {
      scf.yield %x : i32
    }
    affine.store %y, %m[%i] : memref<8xi32>
  }
  return
}
