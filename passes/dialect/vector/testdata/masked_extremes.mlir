// RUN: run --convert-vector-to-llvm
// A lane that is off must lose to every value, negative and infinite ones too.
func.func private @extremes(%v: vector<2xf32>, %w: vector<2xf32>, %mask: vector<2xi1>) {
  %max = vector.mask %mask { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %min = vector.mask %mask { vector.reduction <minimumf>, %w : vector<2xf32> into f32 } : vector<2xi1> -> f32
  vector.print %max : f32
  vector.print %min : f32
  return
}
func.func @main() {
  %v = arith.constant dense<[-5.0, 1.0]> : vector<2xf32>
  %w = arith.constant dense<[0x7F800000, 1.0]> : vector<2xf32>
  %first = vector.constant_mask [1] : vector<2xi1>
  call @extremes(%v, %w, %first) : (vector<2xf32>, vector<2xf32>, vector<2xi1>) -> ()
  return
}
// OUTPUT:
-5
inf
