// op: math.sincos
//
// Both results come from one reduction of the angle, which is in radians, so this can be quicker than `math.sin` and
// `math.cos` apart.

func.func @on_circle(%radius: f32, %angle: f32) -> (f32, f32) {
  %sin, %cos = math.sincos %angle : f32
  %x = arith.mulf %radius, %cos : f32
  %y = arith.mulf %radius, %sin : f32
  return %x, %y : f32, f32
}
