// RUN: opt --affine-loop-tile=tile-size=4 --remarks-filter=. --verify-diagnostics

func.func @carries(%x: f32) -> f32 {
  // expected-remark @+1 {{can't tile: it carries values from trip to trip}}
  %all = affine.for %i = 0 to 8 iter_args(%outer = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%inner = %outer) -> f32 {
      %sum = arith.addf %inner, %x : f32
      affine.yield %sum : f32
    }
    affine.yield %row : f32
  }
  return %all : f32
}

// The step of the loop over tiles would overflow.
func.func @long_step(%n: index) {
  // expected-remark @+1 {{can't tile: 4 is no size for a tile}}
  affine.for %i = 0 to %n step 4611686018427387904 {
    vector.print %i : index
  }
  return
}
