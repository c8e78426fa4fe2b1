// RUN: opt --lower-vector-multi-reduction=enable-patterns=flatten-multi-reduction,unroll-multi-reduction

// With no dimension to reduce, the accumulator is just added.
func.func @multi_reduction(%x: vector<2x3xf32>, %acc: vector<2x3xf32>) -> vector<2x3xf32> {
  %0 = vector.multi_reduction <add>, %x, %acc [] : vector<2x3xf32> to vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// The reduced dimensions are not together.
func.func @multi_reduction_2(%x: vector<2x3x4xf32>, %acc: vector<3xf32>) -> vector<3xf32> {
  %0 = vector.multi_reduction <add>, %x, %acc [0, 2] : vector<2x3x4xf32> to vector<3xf32>
  return %0 : vector<3xf32>
}

// Two scalable dimensions can't be one.
func.func @multi_reduction_3(%x: vector<2x[3]x[4]xf32>, %acc: vector<[3]x[4]xf32>) -> vector<[3]x[4]xf32> {
  %0 = vector.multi_reduction <add>, %x, %acc [0] : vector<2x[3]x[4]xf32> to vector<[3]x[4]xf32>
  return %0 : vector<[3]x[4]xf32>
}

// OUTPUT:
module {
  func.func @multi_reduction(%arg0: vector<2x3xf32>, %arg1: vector<2x3xf32>) -> vector<2x3xf32> {
    %0 = arith.addf %arg0, %arg1 : vector<2x3xf32>
    return %0 : vector<2x3xf32>
  }
  func.func @multi_reduction_2(%arg0: vector<2x3x4xf32>, %arg1: vector<3xf32>) -> vector<3xf32> {
    %0 = vector.multi_reduction <add>, %arg0, %arg1 [0, 2] : vector<2x3x4xf32> to vector<3xf32>
    return %0 : vector<3xf32>
  }
  func.func @multi_reduction_3(%arg0: vector<2x[3]x[4]xf32>, %arg1: vector<[3]x[4]xf32>) -> vector<[3]x[4]xf32> {
    %0 = vector.multi_reduction <add>, %arg0, %arg1 [0] : vector<2x[3]x[4]xf32> to vector<[3]x[4]xf32>
    return %0 : vector<[3]x[4]xf32>
  }
}
