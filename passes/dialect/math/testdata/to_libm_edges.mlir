// RUN: opt --convert-math-to-libm

// A declaration that is there already serves, and bf16 goes through f32.
func.func private @sinf(f32) -> f32
func.func @sin(%x: bf16) -> bf16 {
  %0 = math.sin %x : bf16
  return %0 : bf16
}

// A scalable vector can't be taken apart.
func.func @sin_2(%x: vector<[4]xf32>) -> vector<[4]xf32> {
  %0 = math.sin %x : vector<[4]xf32>
  return %0 : vector<[4]xf32>
}

// OUTPUT:
module {
  func.func private @sinf(f32) -> f32
  func.func @sin(%arg0: bf16) -> bf16 {
    %0 = arith.extf %arg0 : bf16 to f32
    %1 = call @sinf(%0) : (f32) -> f32
    %2 = arith.truncf %1 : f32 to bf16
    return %2 : bf16
  }
  func.func @sin_2(%arg0: vector<[4]xf32>) -> vector<[4]xf32> {
    %0 = math.sin %arg0 : vector<[4]xf32>
    return %0 : vector<[4]xf32>
  }
}
