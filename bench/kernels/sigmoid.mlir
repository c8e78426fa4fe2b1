// A math function on each element, in place.
func.func @kernel(%x: memref<1000000xf32>) {
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to 1000000 {
    %v = affine.load %x[%i] : memref<1000000xf32>
    %negated = arith.negf %v : f32
    %power = math.exp %negated : f32
    %sum = arith.addf %one, %power : f32
    %result = arith.divf %one, %sum : f32
    affine.store %result, %x[%i] : memref<1000000xf32>
  }
  return
}
