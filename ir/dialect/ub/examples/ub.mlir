// op: ub.poison
// attribute: ub.poison
//
// Poison stands for a value that a program must not depend on. Computing with it is allowed, and gives more poison.
// Branching on it, printing it or using it as an address is undefined behaviour. Passes use it for a value that is
// about to be overwritten, such as a vector whose lanes are filled one by one.

func.func @pair(%x: f32, %y: f32) -> vector<2xf32> {
  %blank = ub.poison : vector<2xf32>
  %half = vector.insert %x, %blank[0] : f32 into vector<2xf32>
  %full = vector.insert %y, %half[1] : f32 into vector<2xf32>
  return %full : vector<2xf32>
}

// -----
// op: ub.unreachable
//
// It promises that control never gets here, so the block needs nothing to return. Reaching it is undefined behaviour.

func.func @assumed(%holds: i1, %x: i32) -> i32 {
  cf.cond_br %holds, ^fine, ^never
^fine:
  return %x : i32
^never:
  ub.unreachable
}
