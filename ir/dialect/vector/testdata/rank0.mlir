// RUN: opt
// A vector or buffer of rank 0 counts as one of a single element.
func.func @f(%n: index, %point: vector<f32>, %cell: memref<f32>, %pad: f32, %on: vector<1xi1>) {
  %mask = vector.create_mask %n : vector<i1>
  %pair = vector.interleave %point, %point : vector<f32> -> vector<2xf32>
  %one = vector.transfer_read %cell[], %pad, %on : memref<f32>, vector<1xf32>
  vector.mask %on {} : vector<1xi1>
  return
}
// OUTPUT:
#map = affine_map<() -> (0)>
module {
  func.func @f(%arg0: index, %arg1: vector<f32>, %arg2: memref<f32>, %arg3: f32, %arg4: vector<1xi1>) {
    %0 = vector.create_mask %arg0 : vector<i1>
    %1 = vector.interleave %arg1, %arg1 : vector<f32> -> vector<2xf32>
    %2 = vector.transfer_read %arg2[], %arg3, %arg4 {permutation_map = #map} : memref<f32>, vector<1xf32>
    vector.mask %arg4 { vector.yield } : vector<1xi1>
    return
  }
}
