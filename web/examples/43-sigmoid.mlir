// title: A vectorized sigmoid
// look: The exponential of eight floats at once, with no C library behind it.
// tab: assembly

!lanes = vector<8xf32>

func.func @sigmoid(%x: !lanes) -> !lanes {
  %one = arith.constant dense<1.0> : !lanes
  %minus = arith.negf %x : !lanes
  %e = math.exp %minus : !lanes
  %sum = arith.addf %one, %e : !lanes
  %y = arith.divf %one, %sum : !lanes
  return %y : !lanes
}
