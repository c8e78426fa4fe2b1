// RUN: opt --lower-vectors='vector-contract-lowering=dot enable-patterns=contract-to-dots'

// The elements of a scalable result can't be counted.
func.func @contract(%x: vector<[2]x4xf32>, %y: vector<4xf32>, %acc: vector<[2]xf32>) -> vector<[2]xf32> {
  %0 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %x, %y, %acc : vector<[2]x4xf32>, vector<4xf32> into vector<[2]xf32>
  return %0 : vector<[2]xf32>
}

// A sum of products has no place for a mask.
func.func @contract_2(%mask: vector<2x4xi1>, %x: vector<2x4xf32>, %y: vector<4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.mask %mask {
    vector.contract {indexing_maps = [
        affine_map<(i, j) -> (i, j)>,
        affine_map<(i, j) -> (j)>,
        affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        %x, %y, %acc : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  } : vector<2x4xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @contract(%arg0: vector<[2]x4xf32>, %arg1: vector<4xf32>, %arg2: vector<[2]xf32>) -> vector<[2]xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<[2]x4xf32>, vector<4xf32> into vector<[2]xf32>
    return %0 : vector<[2]xf32>
  }
  func.func @contract_2(%arg0: vector<2x4xi1>, %arg1: vector<2x4xf32>, %arg2: vector<4xf32>, %arg3: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.mask %arg0 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg1, %arg2, %arg3 : vector<2x4xf32>, vector<4xf32> into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
    return %0 : vector<2xf32>
  }
}
