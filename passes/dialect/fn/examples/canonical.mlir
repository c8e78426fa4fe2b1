// pattern: call-known-function
//
// The direct call can then be inlined. A function that was passed in is not known.

func.func private @known(f32) -> f32

func.func @calls(%unknown: (f32) -> f32, %x: f32) -> (f32, f32) {
  %known = func.constant @known : (f32) -> f32
  %direct = func.call_indirect %known(%x) : (f32) -> f32
  %stays = func.call_indirect %unknown(%x) : (f32) -> f32
  return %direct, %stays : f32, f32
}

// OUTPUT:
func.func private @known(f32) -> f32
func.func @calls(%arg0: (f32) -> f32, %arg1: f32) -> (f32, f32) {
  %0 = call @known(%arg1) : (f32) -> f32
  %1 = call_indirect %arg0(%arg1) : (f32) -> f32
  return %0, %1 : f32, f32
}
