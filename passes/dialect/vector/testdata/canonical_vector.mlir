// RUN: opt --canonicalize --mlir-print-local-scope
func.func @extract_through_transpose(%x: f32, %v: vector<2x3xf32>) -> f32 {
  %set = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %turned = vector.transpose %set, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %row = vector.extract %turned[2] : vector<2xf32> from vector<3x2xf32>
  %same = vector.extract %row[1] : f32 from vector<2xf32>
  return %same : f32
}
func.func @full_mask(%m: memref<8xf32>, %v: vector<4xf32>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %all = vector.create_mask %c9 : vector<4xi1>
  vector.transfer_write %v, %m[%c2], %all : vector<4xf32>, memref<8xf32>
  return
}
func.func @inserts_become_elements(%x: f32, %y: f32, %v: vector<2xf32>) -> vector<2xf32> {
  %one = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %two = vector.insert %y, %one[0] : f32 into vector<2xf32>
  return %two : vector<2xf32>
}
// The slice starts before the insertion and overlaps it, so the insertion must stay.
func.func @overlapping_slices(%a: vector<4xf32>, %b: vector<2xf32>, %v: vector<8xf32>) -> vector<2xf32> {
  %first = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
  %second = vector.insert_strided_slice %b, %first {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
  %slice = vector.extract_strided_slice %second {offsets = [1], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %slice : vector<2xf32>
}
// Even with nothing to reduce, the accumulator counts, and it is all that a lane that is off gives.
func.func @accumulators_count(%v: vector<2xf32>, %w: vector<2x1xf32>, %acc: vector<2xf32>, %m: vector<2x1xi1>) -> (vector<2xf32>, vector<2xf32>) {
  %none = vector.multi_reduction <add>, %v, %acc [] : vector<2xf32> to vector<2xf32>
  %unit = vector.mask %m { vector.multi_reduction <add>, %w, %acc [1] : vector<2x1xf32> to vector<2xf32> } : vector<2x1xi1> -> vector<2xf32>
  return %none, %unit : vector<2xf32>, vector<2xf32>
}
// OUTPUT:
module {
  func.func @extract_through_transpose(%arg0: f32, %arg1: vector<2x3xf32>) -> f32 {
    return %arg0 : f32
  }
  func.func @full_mask(%arg0: memref<8xf32>, %arg1: vector<4xf32>) {
    %c2 = arith.constant 2 : index
    vector.transfer_write %arg1, %arg0[%c2] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
    return
  }
  func.func @inserts_become_elements(%arg0: f32, %arg1: f32, %arg2: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.from_elements %arg1, %arg0 : vector<2xf32>
    return %0 : vector<2xf32>
  }
  func.func @overlapping_slices(%arg0: vector<4xf32>, %arg1: vector<2xf32>, %arg2: vector<8xf32>) -> vector<2xf32> {
    %0 = vector.insert_strided_slice %arg0, %arg2 {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
    %1 = vector.insert_strided_slice %arg1, %0 {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
    %2 = vector.extract_strided_slice %1 {offsets = [1], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
    return %2 : vector<2xf32>
  }
  func.func @accumulators_count(%arg0: vector<2xf32>, %arg1: vector<2x1xf32>, %arg2: vector<2xf32>, %arg3: vector<2x1xi1>) -> (vector<2xf32>, vector<2xf32>) {
    %0 = arith.addf %arg2, %arg0 : vector<2xf32>
    %1 = vector.shape_cast %arg1 : vector<2x1xf32> to vector<2xf32>
    %2 = arith.addf %arg2, %1 : vector<2xf32>
    %3 = vector.shape_cast %arg3 : vector<2x1xi1> to vector<2xi1>
    %4 = arith.select %3, %2, %arg2 : vector<2xi1>, vector<2xf32>
    return %0, %4 : vector<2xf32>, vector<2xf32>
  }
}
