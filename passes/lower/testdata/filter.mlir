// RUN: opt --convert-to-llvm=filter-dialects=arith
// Only the named dialects are converted.
func.func @f(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %root = math.sqrt %square : f32
  return %root : f32
}
// OUTPUT:
module {
  func.func @f(%arg0: f32) -> f32 {
    %0 = llvm.fmul %arg0, %arg0 : f32
    %1 = math.sqrt %0 : f32
    return %1 : f32
  }
}
