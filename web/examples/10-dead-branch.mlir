// title: A branch that folds away
// topic: Simplifying
// look: The condition is constant, so one region is inlined and the other goes, with the loop of one trip.
// pass: --canonicalize
// tab: rewrites

func.func @pick(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %less = arith.cmpi slt, %c0, %c1 : index
  %r = scf.if %less -> i32 {
    %once = scf.for %i = %c0 to %c1 step %c1
        iter_args(%y = %x) -> i32 {
      %z = arith.muli %y, %y : i32
      scf.yield %z : i32
    }
    scf.yield %once : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
