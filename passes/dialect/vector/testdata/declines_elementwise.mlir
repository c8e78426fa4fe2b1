// RUN: opt --lower-vectors='vector-contract-lowering=parallelarith enable-patterns=contract-to-elementwise'

// A plain product has no place for a mask.
func.func @contract(%mask: vector<2x1xi1>, %x: vector<2x1xf32>, %y: vector<1xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.mask %mask {
    vector.contract {indexing_maps = [
        affine_map<(i, j) -> (i, j)>,
        affine_map<(i, j) -> (j)>,
        affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        %x, %y, %acc : vector<2x1xf32>, vector<1xf32> into vector<2xf32>
  } : vector<2x1xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @contract(%arg0: vector<2x1xi1>, %arg1: vector<2x1xf32>, %arg2: vector<1xf32>, %arg3: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.mask %arg0 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg1, %arg2, %arg3 : vector<2x1xf32>, vector<1xf32> into vector<2xf32> } : vector<2x1xi1> -> vector<2xf32>
    return %0 : vector<2xf32>
  }
}
