// RUN: opt --mlir-print-local-scope
func.func @f(%buffer: memref<?x?xf32>, %tensor: tensor<8xf32>, %i: index, %pad: f32, %lanes: vector<4xi32>) {
  %mask = vector.create_mask %i, %i : vector<4x2xi1>
  %tile = vector.transfer_read %buffer[%i, %i], %pad, %mask {permutation_map = affine_map<(d0, d1) -> (d1, d0)>, in_bounds = [true, false]}
      : memref<?x?xf32>, vector<2x4xf32>
  %row = vector.extract %tile[%i] : vector<4xf32> from vector<2x4xf32>
  %column = vector.extract_strided_slice %row {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %outer = vector.outerproduct %column, %row, %tile : vector<2xf32>, vector<4xf32>
  %product = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } %outer, %row, %column : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %some = vector.constant_mask [3] : vector<4xi1>
  %sum = vector.mask %some { vector.reduction <add>, %row, %pad fastmath<reassoc> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %picked = vector.gather %buffer[%i, %i][%lanes], %some, %row : memref<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %even, %odd = vector.deinterleave %picked : vector<4xf32> -> vector<2xf32>
  %written = vector.transfer_write %odd, %tensor[%i] : vector<2xf32>, tensor<8xf32>
  %wide = vector.broadcast %sum : f32 to vector<2x[4]xf32>
  vector.print %sum : f32 punctuation <comma>
  vector.print str "done"
  return
}
// OUTPUT:
module {
  func.func @f(%arg0: memref<?x?xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: f32, %arg4: vector<4xi32>) {
    %0 = vector.create_mask %arg2, %arg2 : vector<4x2xi1>
    %1 = vector.transfer_read %arg0[%arg2, %arg2], %arg3, %0 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<?x?xf32>, vector<2x4xf32>
    %2 = vector.extract %1[%arg2] : vector<4xf32> from vector<2x4xf32>
    %3 = vector.extract_strided_slice %2 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
    %4 = vector.outerproduct %3, %2, %1 {kind = #vector.kind<add>} : vector<2xf32>, vector<4xf32>
    %5 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %4, %2, %3 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
    %6 = vector.constant_mask [3] : vector<4xi1>
    %7 = vector.mask %6 { vector.reduction <add>, %2, %arg3 fastmath<reassoc> : vector<4xf32> into f32 } : vector<4xi1> -> f32
    %8 = vector.gather %arg0[%arg2, %arg2] [%arg4], %6, %2 : memref<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %res1, %res2 = vector.deinterleave %8 : vector<4xf32> -> vector<2xf32>
    %9 = vector.transfer_write %res2, %arg1[%arg2] : vector<2xf32>, tensor<8xf32>
    %10 = vector.broadcast %7 : f32 to vector<2x[4]xf32>
    vector.print %7 : f32 punctuation <comma>
    vector.print str "done"
    return
  }
}
