// RUN: opt --vector-find-contractions

// A reduction of no dimension contracts nothing.
func.func @multi_reduction(%x: vector<4xf32>, %y: vector<4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %0 = arith.mulf %x, %y : vector<4xf32>
  %1 = vector.multi_reduction <add>, %0, %acc [] : vector<4xf32> to vector<4xf32>
  return %1 : vector<4xf32>
}

// The transposes around a contraction do not undo each other.
func.func @transpose(%acc: vector<2x2x2xf32>, %x: vector<2x2x2xf32>, %y: vector<2x2xf32>) -> vector<2x2x2xf32> {
  %0 = vector.transpose %acc, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %1 = vector.contract {indexing_maps = [
      affine_map<(i, j, k, l) -> (i, j, l)>,
      affine_map<(i, j, k, l) -> (k, l)>,
      affine_map<(i, j, k, l) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      %x, %y, %0 : vector<2x2x2xf32>, vector<2x2xf32> into vector<2x2x2xf32>
  %2 = vector.transpose %1, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
  return %2 : vector<2x2x2xf32>
}

// The contraction has another use.
func.func @transpose_2(%acc: vector<2x2xf32>, %x: vector<2x2xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.transpose %acc, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %1 = vector.contract {indexing_maps = [
      affine_map<(i, j, k) -> (i, k)>,
      affine_map<(i, j, k) -> (k, j)>,
      affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %x, %x, %0 : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %1, %2 : vector<2x2xf32>, vector<2x2xf32>
}

// A broadcast that stretches, or starts from a scalar, is more than a map.
func.func @contract(%x: vector<1xf32>, %s: f32, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.broadcast %x : vector<1xf32> to vector<2x4xf32>
  %1 = vector.broadcast %s : f32 to vector<4xf32>
  %2 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %0, %1, %acc : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %2 : vector<2xf32>
}

// The broadcast supplies the only loop that is summed.
func.func @contract_2(%x: vector<4xf32>, %y: vector<1x4xf32>, %acc: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.broadcast %x : vector<4xf32> to vector<1x4xf32>
  %1 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      %0, %y, %acc : vector<1x4xf32>, vector<1x4xf32> into vector<4xf32>
  %2 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      %y, %0, %acc : vector<1x4xf32>, vector<1x4xf32> into vector<4xf32>
  return %1, %2 : vector<4xf32>, vector<4xf32>
}

// The broadcast supplies a loop of the result.
func.func @contract_3(%x: vector<4xf32>, %y: vector<4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.broadcast %x : vector<4xf32> to vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %0, %y, %acc : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %1 : vector<2xf32>
}

// The operands are transposed differently.
func.func @addf(%x: vector<2x2x2xf32>, %y: vector<2x2x2xf32>) -> vector<2x2x2xf32> {
  %0 = vector.transpose %x, [1, 0, 2] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %1 = vector.transpose %y, [0, 2, 1] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %2 = arith.addf %0, %1 : vector<2x2x2xf32>
  return %2 : vector<2x2x2xf32>
}

// The operands are broadcast from different shapes.
func.func @addf_2(%x: vector<4xf32>, %y: vector<2x1xf32>) -> vector<2x4xf32> {
  %0 = vector.broadcast %x : vector<4xf32> to vector<2x4xf32>
  %1 = vector.broadcast %y : vector<2x1xf32> to vector<2x4xf32>
  %2 = arith.addf %0, %1 : vector<2x4xf32>
  return %2 : vector<2x4xf32>
}

// A vector.fma takes no scalars.
func.func @extract(%s: f32) -> f32 {
  %0 = vector.broadcast %s : f32 to vector<4xf32>
  %1 = vector.fma %0, %0, %0 : vector<4xf32>
  %2 = vector.extract %1[0] : f32 from vector<4xf32>
  return %2 : f32
}

// The position is unknown.
func.func @extract_2(%x: vector<4xf32>, %y: vector<4xf32>, %i: index) -> f32 {
  %0 = arith.addf %x, %y : vector<4xf32>
  %1 = vector.extract %0[%i] : f32 from vector<4xf32>
  return %1 : f32
}

// The condition is no vector to extract from.
func.func @extract_3(%p: i1, %x: vector<4xf32>, %y: vector<4xf32>) -> f32 {
  %0 = arith.select %p, %x, %y : vector<4xf32>
  %1 = vector.extract %0[0] : f32 from vector<4xf32>
  return %1 : f32
}

// An interleave is not elementwise.
func.func @extract_4(%x: vector<2x2xf32>) -> vector<4xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %1 = vector.interleave %0, %0 : vector<2x2xf32> -> vector<2x4xf32>
  %2 = vector.extract %1[1] : vector<4xf32> from vector<2x4xf32>
  return %2 : vector<4xf32>
}

// A loop that only the broadcasts had is dropped from the mask too.
func.func @contract_4(%x: vector<4xf32>, %mask: vector<1x4xi1>, %acc: f32) -> f32 {
  %0 = vector.broadcast %x : vector<4xf32> to vector<1x4xf32>
  %1 = vector.mask %mask {
    vector.contract {indexing_maps = [
        affine_map<(i, j) -> (i, j)>,
        affine_map<(i, j) -> (i, j)>,
        affine_map<(i, j) -> ()>],
        iterator_types = ["reduction", "reduction"]}
        %0, %0, %acc : vector<1x4xf32>, vector<1x4xf32> into f32
  } : vector<1x4xi1> -> f32
  return %1 : f32
}

// OUTPUT:
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
#map7 = affine_map<(d0, d1) -> (d1)>
#map8 = affine_map<(d0, d1) -> (d0)>
#map9 = affine_map<(d0) -> (d0)>
#map10 = affine_map<(d0) -> ()>
module {
  func.func @multi_reduction(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>) -> vector<4xf32> {
    %0 = arith.mulf %arg0, %arg1 : vector<4xf32>
    %1 = vector.multi_reduction <add>, %0, %arg2 [] : vector<4xf32> to vector<4xf32>
    return %1 : vector<4xf32>
  }
  func.func @transpose(%arg0: vector<2x2x2xf32>, %arg1: vector<2x2x2xf32>, %arg2: vector<2x2xf32>) -> vector<2x2x2xf32> {
    %0 = vector.transpose %arg0, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
    %1 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg1, %arg2, %0 : vector<2x2x2xf32>, vector<2x2xf32> into vector<2x2x2xf32>
    %2 = vector.transpose %1, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
    return %2 : vector<2x2x2xf32>
  }
  func.func @transpose_2(%arg0: vector<2x2xf32>, %arg1: vector<2x2xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
    %0 = vector.transpose %arg0, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
    %1 = vector.contract {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg1, %arg1, %0 : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
    %2 = vector.transpose %1, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
    return %1, %2 : vector<2x2xf32>, vector<2x2xf32>
  }
  func.func @contract(%arg0: vector<1xf32>, %arg1: f32, %arg2: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.broadcast %arg0 : vector<1xf32> to vector<2x4xf32>
    %1 = vector.broadcast %arg1 : f32 to vector<4xf32>
    %2 = vector.contract {indexing_maps = [#map6, #map7, #map8], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %0, %1, %arg2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
    return %2 : vector<2xf32>
  }
  func.func @contract_2(%arg0: vector<4xf32>, %arg1: vector<1x4xf32>, %arg2: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
    %0 = vector.broadcast %arg0 : vector<4xf32> to vector<1x4xf32>
    %1 = vector.contract {indexing_maps = [#map6, #map6, #map7], iterator_types = ["reduction", "parallel"], kind = #vector.kind<add>} %0, %arg1, %arg2 : vector<1x4xf32>, vector<1x4xf32> into vector<4xf32>
    %2 = vector.contract {indexing_maps = [#map6, #map6, #map7], iterator_types = ["reduction", "parallel"], kind = #vector.kind<add>} %arg1, %0, %arg2 : vector<1x4xf32>, vector<1x4xf32> into vector<4xf32>
    return %1, %2 : vector<4xf32>, vector<4xf32>
  }
  func.func @contract_3(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
    %0 = vector.broadcast %arg0 : vector<4xf32> to vector<2x4xf32>
    %1 = vector.contract {indexing_maps = [#map6, #map7, #map8], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %0, %arg1, %arg2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
    return %1 : vector<2xf32>
  }
  func.func @addf(%arg0: vector<2x2x2xf32>, %arg1: vector<2x2x2xf32>) -> vector<2x2x2xf32> {
    %0 = vector.transpose %arg0, [1, 0, 2] : vector<2x2x2xf32> to vector<2x2x2xf32>
    %1 = vector.transpose %arg1, [0, 2, 1] : vector<2x2x2xf32> to vector<2x2x2xf32>
    %2 = arith.addf %0, %1 : vector<2x2x2xf32>
    return %2 : vector<2x2x2xf32>
  }
  func.func @addf_2(%arg0: vector<4xf32>, %arg1: vector<2x1xf32>) -> vector<2x4xf32> {
    %0 = vector.broadcast %arg0 : vector<4xf32> to vector<2x4xf32>
    %1 = vector.broadcast %arg1 : vector<2x1xf32> to vector<2x4xf32>
    %2 = arith.addf %0, %1 : vector<2x4xf32>
    return %2 : vector<2x4xf32>
  }
  func.func @extract(%arg0: f32) -> f32 {
    %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
    %1 = vector.fma %0, %0, %0 : vector<4xf32>
    %2 = vector.extract %1[0] : f32 from vector<4xf32>
    return %2 : f32
  }
  func.func @extract_2(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: index) -> f32 {
    %0 = arith.addf %arg0, %arg1 : vector<4xf32>
    %1 = vector.extract %0[%arg2] : f32 from vector<4xf32>
    return %1 : f32
  }
  func.func @extract_3(%arg0: i1, %arg1: vector<4xf32>, %arg2: vector<4xf32>) -> f32 {
    %0 = arith.select %arg0, %arg1, %arg2 : vector<4xf32>
    %1 = vector.extract %0[0] : f32 from vector<4xf32>
    return %1 : f32
  }
  func.func @extract_4(%arg0: vector<2x2xf32>) -> vector<4xf32> {
    %0 = vector.transpose %arg0, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
    %1 = vector.interleave %0, %0 : vector<2x2xf32> -> vector<2x4xf32>
    %2 = vector.extract %1[1] : vector<4xf32> from vector<2x4xf32>
    return %2 : vector<4xf32>
  }
  func.func @contract_4(%arg0: vector<4xf32>, %arg1: vector<1x4xi1>, %arg2: f32) -> f32 {
    %0 = vector.shape_cast %arg1 : vector<1x4xi1> to vector<4xi1>
    %1 = vector.mask %0 { vector.contract {indexing_maps = [#map9, #map9, #map10], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg2 : vector<4xf32>, vector<4xf32> into f32 } : vector<4xi1> -> f32
    return %1 : f32
  }
}
