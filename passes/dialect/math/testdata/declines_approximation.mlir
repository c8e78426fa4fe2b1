// RUN: opt --test-math-polynomial-approximation

// The constants of a polynomial need a static shape.
func.func @exp(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = math.exp %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// OUTPUT:
module {
  func.func @exp(%arg0: tensor<?xf32>) -> tensor<?xf32> {
    %0 = math.exp %arg0 : tensor<?xf32>
    return %0 : tensor<?xf32>
  }
}
