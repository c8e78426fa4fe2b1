// RUN: opt --lower-affine

func.func @f(%x: ui8) -> ui8 {
  %most = affine.parallel (%i) = (0) to (3) reduce ("maxu") -> ui8 {
    affine.yield %x : ui8
  }
  return %most : ui8
}

// OUTPUT:
<stdin>:4:11: error: 'affine.parallel' op can't be lowered: it divides by a number that is not positive, assigns in a reduction, or reduces signed or unsigned integers
  %most = affine.parallel (%i) = (0) to (3) reduce ("maxu") -> ui8 {
          ^
exit status 1
