// pattern: reduce-one-element
//
// A lane that is masked off leaves the accumulator, or else the neutral value.

func.func @single(%v: vector<1xf32>, %acc: f32) -> (f32, f32) {
  %alone = vector.reduction <mul>, %v : vector<1xf32> into f32
  %added = vector.reduction <add>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  return %alone, %added : f32, f32
}

func.func @masked(%v: vector<1xi32>, %mask: vector<1xi1>) -> i32 {
  %product = vector.mask %mask { vector.reduction <mul>, %v : vector<1xi32> into i32 }
      : vector<1xi1> -> i32
  return %product : i32
}

func.func @scalable(%v: vector<[1]xf32>) -> f32 {
  %sum = vector.reduction <add>, %v : vector<[1]xf32> into f32
  return %sum : f32
}

// OUTPUT:
func.func @single(%arg0: vector<1xf32>, %arg1: f32) -> (f32, f32) {
  %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
  %1 = vector.extract %arg0[0] : f32 from vector<1xf32>
  %2 = arith.addf %1, %arg1 fastmath<nnan> : f32
  return %0, %2 : f32, f32
}
func.func @masked(%arg0: vector<1xi32>, %arg1: vector<1xi1>) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.extract %arg0[0] : i32 from vector<1xi32>
  %1 = vector.extract %arg1[0] : i1 from vector<1xi1>
  %2 = arith.select %1, %0, %c1_i32 : i32
  return %2 : i32
}
func.func @scalable(%arg0: vector<[1]xf32>) -> f32 {
  %0 = vector.reduction <add>, %arg0 : vector<[1]xf32> into f32
  return %0 : f32
}

// -----
// pattern: reduce-unit-dims
//
// Each result has one element to take in, unless that is masked off.

func.func @column(%v: vector<4x1xf32>, %acc: vector<4xf32>, %total: f32,
    %mask: vector<4x1xi1>) -> (vector<4xf32>, vector<4xf32>, f32) {
  %rows = vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xf32> to vector<4xf32>
  %masked = vector.mask %mask {
    vector.multi_reduction <mul>, %v, %acc [1] : vector<4x1xf32> to vector<4xf32>
  } : vector<4x1xi1> -> vector<4xf32>
  %all = vector.multi_reduction <add>, %v, %total [0, 1] : vector<4x1xf32> to f32
  return %rows, %masked, %all : vector<4xf32>, vector<4xf32>, f32
}

// OUTPUT:
func.func @column(%arg0: vector<4x1xf32>, %arg1: vector<4xf32>, %arg2: f32, %arg3: vector<4x1xi1>) -> (vector<4xf32>, vector<4xf32>, f32) {
  %0 = vector.shape_cast %arg0 : vector<4x1xf32> to vector<4xf32>
  %1 = arith.addf %arg1, %0 : vector<4xf32>
  %2 = vector.shape_cast %arg0 : vector<4x1xf32> to vector<4xf32>
  %3 = arith.mulf %arg1, %2 : vector<4xf32>
  %4 = vector.shape_cast %arg3 : vector<4x1xi1> to vector<4xi1>
  %5 = arith.select %4, %3, %arg1 : vector<4xi1>, vector<4xf32>
  %6 = vector.multi_reduction <add>, %arg0, %arg2 [0, 1] : vector<4x1xf32> to f32
  return %1, %5, %6 : vector<4xf32>, vector<4xf32>, f32
}

// -----
// pattern: add-to-contract
//
// The addition moves into a contraction that starts from zero. One that starts from something else has no room for it.

func.func @biased(%a: vector<4xi32>, %b: vector<4xi32>, %bias: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %dot = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %zero : vector<4xi32>, vector<4xi32> into i32
  %sum = arith.addi %dot, %bias : i32
  %more = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %bias : vector<4xi32>, vector<4xi32> into i32
  %stays = arith.addi %more, %bias : i32
  return %sum, %stays : i32, i32
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @biased(%arg0: vector<4xi32>, %arg1: vector<4xi32>, %arg2: i32) -> (i32, i32) {
  %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xi32>, vector<4xi32> into i32
  %1 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg2 : vector<4xi32>, vector<4xi32> into i32
  %2 = arith.addi %1, %arg2 : i32
  return %0, %2 : i32, i32
}

// -----
// pattern: compare-step
//
// All of 0, 1, 2 and 3 are below 4, and none is above 3. But only some are below 3.

func.func @lanes() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %step = vector.step : vector<4xindex>
  %three = arith.constant dense<3> : vector<4xindex>
  %four = arith.constant dense<4> : vector<4xindex>
  %all = arith.cmpi ult, %step, %four : vector<4xindex>
  %none = arith.cmpi ugt, %step, %three : vector<4xindex>
  %some = arith.cmpi ult, %step, %three : vector<4xindex>
  return %all, %none, %some : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// OUTPUT:
func.func @lanes() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %cst = arith.constant dense<false> : vector<4xi1>
  %cst_0 = arith.constant dense<true> : vector<4xi1>
  %cst_1 = arith.constant dense<3> : vector<4xindex>
  %0 = vector.step : vector<4xindex>
  %1 = arith.cmpi ult, %0, %cst_1 : vector<4xindex>
  return %cst_0, %cst, %1 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// -----
// pattern: add-to-contract
//
// For floats the neutral start is -0.0. Starting from 0.0 turns a sum of -0.0 into 0.0, so that takes the `nsz` flag.

func.func @floats(%a: vector<4xf32>, %b: vector<4xf32>, %bias: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %zero : vector<4xf32>, vector<4xf32> into f32
  %any_sign = arith.addf %dot, %bias fastmath<nsz> : f32
  %stays = arith.addf %dot, %bias : f32
  return %any_sign, %stays : f32, f32
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @floats(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32) -> (f32, f32) {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %cst : vector<4xf32>, vector<4xf32> into f32
  %1 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xf32>, vector<4xf32> into f32
  %2 = arith.addf %0, %arg2 : f32
  return %1, %2 : f32, f32
}

// -----
// pattern: add-to-contract
//
// A start of -0.0 needs no flag. With 0.0 the addition stays: if the products and the bias are all -0.0, it gives 0.0,
// and a contraction that started from the bias would give -0.0.

func.func @signed_zeros(%a: vector<4xf32>, %b: vector<4xf32>, %bias: f32) -> (f32, f32) {
  %minus_zero = arith.constant -0.0 : f32
  %plus_zero = arith.constant 0.0 : f32
  %neutral = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %minus_zero : vector<4xf32>, vector<4xf32> into f32
  %moves = arith.addf %neutral, %bias : f32
  %positive = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %plus_zero : vector<4xf32>, vector<4xf32> into f32
  %stays = arith.addf %positive, %bias : f32
  return %moves, %stays : f32, f32
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @signed_zeros(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32) -> (f32, f32) {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xf32>, vector<4xf32> into f32
  %1 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %cst : vector<4xf32>, vector<4xf32> into f32
  %2 = arith.addf %1, %arg2 : f32
  return %0, %2 : f32, f32
}
