// RUN: opt --vector-scalarize-gathers=enable-patterns=gather-to-branches

// Only one row of a fixed and moderate size becomes branches.
func.func @gather(%m: memref<?xf32>, %i: index, %at: vector<[2]xindex>, %mask: vector<[2]xi1>, %x: vector<[2]xf32>,
    %at2: vector<2x2xindex>, %mask2: vector<2x2xi1>, %y: vector<2x2xf32>, %at3: vector<1000000xindex>,
    %mask3: vector<1000000xi1>, %z: vector<1000000xf32>) -> (vector<[2]xf32>, vector<2x2xf32>, vector<1000000xf32>) {
  %0 = vector.gather %m[%i] [%at], %mask, %x
      : memref<?xf32>, vector<[2]xindex>, vector<[2]xi1>, vector<[2]xf32> into vector<[2]xf32>
  %1 = vector.gather %m[%i] [%at2], %mask2, %y
      : memref<?xf32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  %2 = vector.gather %m[%i] [%at3], %mask3, %z
      : memref<?xf32>, vector<1000000xindex>, vector<1000000xi1>, vector<1000000xf32> into vector<1000000xf32>
  return %0, %1, %2 : vector<[2]xf32>, vector<2x2xf32>, vector<1000000xf32>
}

// It stands in a vector.mask.
func.func @gather_2(%outer: vector<2xi1>, %m: memref<?xf32>, %i: index, %at: vector<2xindex>, %mask: vector<2xi1>,
    %x: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.mask %outer {
    vector.gather %m[%i] [%at], %mask, %x : memref<?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  } : vector<2xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// Its base has no index to add to.
func.func @gather_3(%m: memref<f32>, %at: vector<2xindex>, %mask: vector<2xi1>, %x: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.gather %m[] [%at], %mask, %x : memref<f32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}

// OUTPUT:
module {
  func.func @gather(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<[2]xindex>, %arg3: vector<[2]xi1>, %arg4: vector<[2]xf32>, %arg5: vector<2x2xindex>, %arg6: vector<2x2xi1>, %arg7: vector<2x2xf32>, %arg8: vector<1000000xindex>, %arg9: vector<1000000xi1>, %arg10: vector<1000000xf32>) -> (vector<[2]xf32>, vector<2x2xf32>, vector<1000000xf32>) {
    %0 = vector.gather %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xf32>, vector<[2]xindex>, vector<[2]xi1>, vector<[2]xf32> into vector<[2]xf32>
    %1 = vector.gather %arg0[%arg1] [%arg5], %arg6, %arg7 : memref<?xf32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
    %2 = vector.gather %arg0[%arg1] [%arg8], %arg9, %arg10 : memref<?xf32>, vector<1000000xindex>, vector<1000000xi1>, vector<1000000xf32> into vector<1000000xf32>
    return %0, %1, %2 : vector<[2]xf32>, vector<2x2xf32>, vector<1000000xf32>
  }
  func.func @gather_2(%arg0: vector<2xi1>, %arg1: memref<?xf32>, %arg2: index, %arg3: vector<2xindex>, %arg4: vector<2xi1>, %arg5: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.mask %arg0 { vector.gather %arg1[%arg2] [%arg3], %arg4, %arg5 : memref<?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32> } : vector<2xi1> -> vector<2xf32>
    return %0 : vector<2xf32>
  }
  func.func @gather_3(%arg0: memref<f32>, %arg1: vector<2xindex>, %arg2: vector<2xi1>, %arg3: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.gather %arg0[] [%arg1], %arg2, %arg3 : memref<f32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
    return %0 : vector<2xf32>
  }
}
