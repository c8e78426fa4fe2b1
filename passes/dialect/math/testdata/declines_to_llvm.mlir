// RUN: opt --convert-math-to-llvm=approximate-log1p=false

// LLVM has no arithmetic on this format.
func.func @fpowi(%x: f8E4M3FN, %n: i32) -> (f8E4M3FN, f8E4M3FN, f8E4M3FN) {
  %0, %1 = math.sincos %x : f8E4M3FN
  %2 = math.fpowi %x, %n : f8E4M3FN, i32
  return %0, %1, %2 : f8E4M3FN, f8E4M3FN, f8E4M3FN
}

// The option leaves log1p to a library.
func.func @log1p(%x: f32) -> f32 {
  %0 = math.log1p %x : f32
  return %0 : f32
}

// OUTPUT:
module {
  func.func @fpowi(%arg0: f8E4M3FN, %arg1: i32) -> (f8E4M3FN, f8E4M3FN, f8E4M3FN) {
    %sin, %cos = math.sincos %arg0 : f8E4M3FN
    %0 = math.fpowi %arg0, %arg1 : f8E4M3FN, i32
    return %sin, %cos, %0 : f8E4M3FN, f8E4M3FN, f8E4M3FN
  }
  func.func @log1p(%arg0: f32) -> f32 {
    %0 = math.log1p %arg0 : f32
    return %0 : f32
  }
}
