// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// An input is empty, but the nest still runs.
func.func @generic(%e: memref<0xf32>, %x: memref<2xf32>, %y: memref<2xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i + j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%e, %x : memref<0xf32>, memref<2xf32>) outs(%y : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %b : f32
  }
  return
}

// A nest that copies between buffers, transposes, or spreads a scalar forwards no operand.
func.func @generic_2(%m: memref<4xf32>, %n: memref<4xf32>, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>, %s: f32, %z: tensor<f32>)
    -> (tensor<2x2xf32>, tensor<f32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  %1 = linalg.generic {indexing_maps = [
      affine_map<() -> ()>,
      affine_map<() -> ()>],
      iterator_types = []}
      ins(%s : f32) outs(%z : tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<f32>
  return %0, %1 : tensor<2x2xf32>, tensor<f32>
}

// Copying a diagonal leaves the rest of the output.
func.func @generic_3(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i, i)>,
      affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%t : tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// The cast may never run.
func.func @materialize_in_destination(%t: tensor<?xf32>, %u: tensor<?xf32>, %p: i1, %m: memref<4xf32>) {
  %0 = linalg.exp ins(%t : tensor<?xf32>) outs(%u : tensor<?xf32>) -> tensor<?xf32>
  scf.if %p {
    %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
    bufferization.materialize_in_destination %1 in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  }
  return
}

// A window says nothing of the size that it slides over.
func.func @conv_1d(%image: tensor<?xf32>, %filter: tensor<3xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.conv_1d ins(%image, %filter : tensor<?xf32>, tensor<3xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// The broadcast has another use.
func.func @transpose(%x: tensor<2xf32>, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %0 = linalg.broadcast ins(%x : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  return %0, %1 : tensor<2x3xf32>, tensor<3x2xf32>
}

// The unpack takes other dimensions, another order, or other tiles.
func.func @unpack(%t: tensor<4x4xf32>, %a: tensor<2x2x2x2xf32>, %b: tensor<4x4xf32>, %u: tensor<?xf32>, %m: index,
    %c: tensor<?x?xf32>, %n: index, %d: tensor<?xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<?xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %a : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %b : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %2 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %b
      : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %3 = linalg.pack %u inner_dims_pos = [0] inner_tiles = [%m] into %c : tensor<?xf32> -> tensor<?x?xf32>
  %4 = linalg.unpack %3 inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<?x?xf32> -> tensor<?xf32>
  return %1, %2, %4 : tensor<4x4xf32>, tensor<4x4xf32>, tensor<?xf32>
}

// The unpack gives another size than was packed.
func.func @unpack_2(%t: tensor<4xf32>, %a: tensor<2x2xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<4xf32> -> tensor<2x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<2x2xf32> -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// The slice skips an element, or has an unknown size.
func.func @extract_slice(%t: tensor<2x4xf32>, %a: tensor<8xf32>, %u: tensor<?x4xf32>, %b: tensor<?xf32>, %n: index)
    -> (tensor<7xf32>, tensor<?xf32>) {
  %0 = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xf32> -> tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [7] [1] : tensor<8xf32> to tensor<7xf32>
  %2 = linalg.unpack %u inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?x4xf32> -> tensor<?xf32>
  %3 = tensor.extract_slice %2[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %1, %3 : tensor<7xf32>, tensor<?xf32>
}

// The casts hide that the tiles do not fit.
func.func @pack(%t: tensor<8xf32>, %a: tensor<3x4xf32>) -> tensor<?x4xf32> {
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.cast %a : tensor<3x4xf32> to tensor<?x4xf32>
  %2 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [4] into %1 : tensor<?xf32> -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

// Padding is needed for a tile that may be partial.
func.func @pack_2(%t: tensor<8xf32>, %x: f32, %n: index, %a: tensor<?x?xf32>, %u: tensor<?xf32>, %b: tensor<?x4xf32>)
    -> (tensor<?x?xf32>, tensor<?x4xf32>) {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%n] into %a : tensor<8xf32> -> tensor<?x?xf32>
  %1 = linalg.pack %u padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<?x4xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x4xf32>
}

// A pack of a fill is a fill if it pads with the same value.
func.func @pack_3(%x: f32, %t: tensor<7xf32>, %a: tensor<2x4xf32>, %y: f32) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<7xf32>) -> tensor<7xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7xf32> -> tensor<2x4xf32>
  %2 = linalg.pack %0 padding_value(%y : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7xf32> -> tensor<2x4xf32>
  return %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>
}

// A strided insertion would put the source elsewhere.
func.func @insert_slice(%x: f32, %t: tensor<16xf32>, %a: tensor<2xf32>) -> tensor<16xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %1 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %2 = tensor.insert_slice %1 into %0[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %2 : tensor<16xf32>
}

// The padding may land on the fill only where no earlier insertion did.
func.func @insert_slice_2(%x: f32, %t: tensor<16xf32>, %a: tensor<2xf32>, %n: index)
    -> (tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %1 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %2 = tensor.insert_slice %a into %0[4] [2] [1] : tensor<2xf32> into tensor<16xf32>
  %3 = tensor.insert_slice %1 into %2[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %4 = tensor.insert_slice %1 into %2[6] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %5 = tensor.insert_slice %1 into %2[5] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %6 = tensor.insert_slice %1 into %2[%n] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %3, %4, %5, %6 : tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>
}

// The pack pads, and the slice of the other unpack drops a dimension.
func.func @extract_slice_2(%t: tensor<7xf32>, %x: f32, %a: tensor<2x4xf32>, %b: tensor<7xf32>, %u: tensor<1x2x4xf32>,
    %d: tensor<1x8xf32>) -> (tensor<7xf32>, tensor<7xf32>) {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf32> -> tensor<7xf32>
  %2 = linalg.unpack %u inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<1x2x4xf32> -> tensor<1x8xf32>
  %3 = tensor.extract_slice %2[0, 0] [1, 7] [1, 1] : tensor<1x8xf32> to tensor<7xf32>
  return %1, %3 : tensor<7xf32>, tensor<7xf32>
}

// An unpack that is used twice is not narrowed.
func.func @extract_slice_3(%t: tensor<2x4xf32>, %a: tensor<8xf32>) -> (tensor<8xf32>, tensor<7xf32>) {
  %0 = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xf32> -> tensor<8xf32>
  %1 = tensor.extract_slice %0[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
  return %0, %1 : tensor<8xf32>, tensor<7xf32>
}

// The insertion of the pad drops a dimension.
func.func @insert_slice_3(%x: f32, %t: tensor<2x8xf32>, %a: tensor<2xf32>) -> tensor<2x8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<2x8xf32>) -> tensor<2x8xf32>
  %1 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %2 = tensor.insert_slice %1 into %0[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
  return %2 : tensor<2x8xf32>
}

// The pad and the fill have different values.
func.func @insert_slice_4(%x: f32, %t: tensor<8xf32>, %a: tensor<2xf32>, %y: f32) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<2xf32> to tensor<4xf32>
  %2 = tensor.insert_slice %1 into %0[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0 + d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d1, d0)>
#map5 = affine_map<(d0, d1) -> (d0, d1)>
#map6 = affine_map<() -> ()>
#map7 = affine_map<(d0) -> (d0, d0)>
module {
  func.func @generic(%arg0: memref<0xf32>, %arg1: memref<2xf32>, %arg2: memref<2xf32>) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : memref<0xf32>, memref<2xf32>) outs(%arg2 : memref<2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      linalg.yield %in_0 : f32
    }
    return
  }
  func.func @generic_2(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>, %arg4: f32, %arg5: tensor<f32>) -> (tensor<2x2xf32>, tensor<f32>) {
    linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    %0 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["parallel", "parallel"]} ins(%arg2 : tensor<2x2xf32>) outs(%arg3 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2xf32>
    %1 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = []} ins(%arg4 : f32) outs(%arg5 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<f32>
    return %0, %1 : tensor<2x2xf32>, tensor<f32>
  }
  func.func @generic_3(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel"]} ins(%arg0 : tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
  func.func @materialize_in_destination(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>, %arg2: i1, %arg3: memref<4xf32>) {
    %0 = linalg.exp ins(%arg0 : tensor<?xf32>) outs(%arg1 : tensor<?xf32>) -> tensor<?xf32>
    scf.if %arg2 {
      %cast = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
      bufferization.materialize_in_destination %cast in writable %arg3 : (tensor<4xf32>, memref<4xf32>) -> ()
    }
    return
  }
  func.func @conv_1d(%arg0: tensor<?xf32>, %arg1: tensor<3xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.conv_1d ins(%arg0, %arg1 : tensor<?xf32>, tensor<3xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @transpose(%arg0: tensor<2xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<3x2xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
    %broadcasted = linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2x3xf32>) dimensions = [1] 
    %transposed = linalg.transpose ins(%broadcasted : tensor<2x3xf32>) outs(%arg2 : tensor<3x2xf32>) permutation = [1, 0] 
    return %broadcasted, %transposed : tensor<2x3xf32>, tensor<3x2xf32>
  }
  func.func @unpack(%arg0: tensor<4x4xf32>, %arg1: tensor<2x2x2x2xf32>, %arg2: tensor<4x4xf32>, %arg3: tensor<?xf32>, %arg4: index, %arg5: tensor<?x?xf32>, %arg6: index, %arg7: tensor<?xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<?xf32>) {
    %pack = linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg1 : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
    %unpack = linalg.unpack %pack inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %arg2 : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
    %unpack_0 = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg2 : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
    %pack_1 = linalg.pack %arg3 inner_dims_pos = [0] inner_tiles = [%arg4] into %arg5 : tensor<?xf32> -> tensor<?x?xf32>
    %unpack_2 = linalg.unpack %pack_1 inner_dims_pos = [0] inner_tiles = [%arg6] into %arg7 : tensor<?x?xf32> -> tensor<?xf32>
    return %unpack, %unpack_0, %unpack_2 : tensor<4x4xf32>, tensor<4x4xf32>, tensor<?xf32>
  }
  func.func @unpack_2(%arg0: tensor<4xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<3xf32>) -> tensor<3xf32> {
    %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1 : tensor<4xf32> -> tensor<2x2xf32>
    %unpack = linalg.unpack %pack inner_dims_pos = [0] inner_tiles = [2] into %arg2 : tensor<2x2xf32> -> tensor<3xf32>
    return %unpack : tensor<3xf32>
  }
  func.func @extract_slice(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>, %arg2: tensor<?x4xf32>, %arg3: tensor<?xf32>, %arg4: index) -> (tensor<7xf32>, tensor<?xf32>) {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<8xf32>
    %extracted_slice = tensor.extract_slice %unpack[1] [7] [1] : tensor<8xf32> to tensor<7xf32>
    %unpack_0 = linalg.unpack %arg2 inner_dims_pos = [0] inner_tiles = [4] into %arg3 : tensor<?x4xf32> -> tensor<?xf32>
    %extracted_slice_1 = tensor.extract_slice %unpack_0[0] [%arg4] [1] : tensor<?xf32> to tensor<?xf32>
    return %extracted_slice, %extracted_slice_1 : tensor<7xf32>, tensor<?xf32>
  }
  func.func @pack(%arg0: tensor<8xf32>, %arg1: tensor<3x4xf32>) -> tensor<?x4xf32> {
    %cast = tensor.cast %arg0 : tensor<8xf32> to tensor<?xf32>
    %cast_0 = tensor.cast %arg1 : tensor<3x4xf32> to tensor<?x4xf32>
    %pack = linalg.pack %cast inner_dims_pos = [0] inner_tiles = [4] into %cast_0 : tensor<?xf32> -> tensor<?x4xf32>
    return %pack : tensor<?x4xf32>
  }
  func.func @pack_2(%arg0: tensor<8xf32>, %arg1: f32, %arg2: index, %arg3: tensor<?x?xf32>, %arg4: tensor<?xf32>, %arg5: tensor<?x4xf32>) -> (tensor<?x?xf32>, tensor<?x4xf32>) {
    %pack = linalg.pack %arg0 padding_value(%arg1 : f32) inner_dims_pos = [0] inner_tiles = [%arg2] into %arg3 : tensor<8xf32> -> tensor<?x?xf32>
    %pack_0 = linalg.pack %arg4 padding_value(%arg1 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg5 : tensor<?xf32> -> tensor<?x4xf32>
    return %pack, %pack_0 : tensor<?x?xf32>, tensor<?x4xf32>
  }
  func.func @pack_3(%arg0: f32, %arg1: tensor<7xf32>, %arg2: tensor<2x4xf32>, %arg3: f32) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<7xf32>) -> tensor<7xf32>
    %1 = linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
    %pack = linalg.pack %0 padding_value(%arg3 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg2 : tensor<7xf32> -> tensor<2x4xf32>
    return %1, %pack : tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @insert_slice(%arg0: f32, %arg1: tensor<16xf32>, %arg2: tensor<2xf32>) -> tensor<16xf32> {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<16xf32>) -> tensor<16xf32>
    %padded = tensor.pad %arg2 low[1] high[1] {
    ^bb0(%arg3: index):
      tensor.yield %arg0 : f32
    } : tensor<2xf32> to tensor<4xf32>
    %inserted_slice = tensor.insert_slice %padded into %0[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
    return %inserted_slice : tensor<16xf32>
  }
  func.func @insert_slice_2(%arg0: f32, %arg1: tensor<16xf32>, %arg2: tensor<2xf32>, %arg3: index) -> (tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>) {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<16xf32>) -> tensor<16xf32>
    %padded = tensor.pad %arg2 low[1] high[1] {
    ^bb0(%arg4: index):
      tensor.yield %arg0 : f32
    } : tensor<2xf32> to tensor<4xf32>
    %inserted_slice = tensor.insert_slice %arg2 into %0[4] [2] [1] : tensor<2xf32> into tensor<16xf32>
    %inserted_slice_0 = tensor.insert_slice %arg2 into %inserted_slice[1] [2] [1] : tensor<2xf32> into tensor<16xf32>
    %inserted_slice_1 = tensor.insert_slice %arg2 into %inserted_slice[7] [2] [1] : tensor<2xf32> into tensor<16xf32>
    %inserted_slice_2 = tensor.insert_slice %padded into %inserted_slice[5] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %inserted_slice_3 = tensor.insert_slice %padded into %inserted_slice[%arg3] [4] [1] : tensor<4xf32> into tensor<16xf32>
    return %inserted_slice_0, %inserted_slice_1, %inserted_slice_2, %inserted_slice_3 : tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>
  }
  func.func @extract_slice_2(%arg0: tensor<7xf32>, %arg1: f32, %arg2: tensor<2x4xf32>, %arg3: tensor<7xf32>, %arg4: tensor<1x2x4xf32>, %arg5: tensor<1x8xf32>) -> (tensor<7xf32>, tensor<7xf32>) {
    %pack = linalg.pack %arg0 padding_value(%arg1 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg2 : tensor<7xf32> -> tensor<2x4xf32>
    %unpack = linalg.unpack %pack inner_dims_pos = [0] inner_tiles = [4] into %arg3 : tensor<2x4xf32> -> tensor<7xf32>
    %unpack_0 = linalg.unpack %arg4 inner_dims_pos = [1] inner_tiles = [4] into %arg5 : tensor<1x2x4xf32> -> tensor<1x8xf32>
    %extracted_slice = tensor.extract_slice %unpack_0[0, 0] [1, 7] [1, 1] : tensor<1x8xf32> to tensor<7xf32>
    return %unpack, %extracted_slice : tensor<7xf32>, tensor<7xf32>
  }
  func.func @extract_slice_3(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>) -> (tensor<8xf32>, tensor<7xf32>) {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<8xf32>
    %extracted_slice = tensor.extract_slice %unpack[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
    return %unpack, %extracted_slice : tensor<8xf32>, tensor<7xf32>
  }
  func.func @insert_slice_3(%arg0: f32, %arg1: tensor<2x8xf32>, %arg2: tensor<2xf32>) -> tensor<2x8xf32> {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<2x8xf32>) -> tensor<2x8xf32>
    %padded = tensor.pad %arg2 low[1] high[1] {
    ^bb0(%arg3: index):
      tensor.yield %arg0 : f32
    } : tensor<2xf32> to tensor<4xf32>
    %inserted_slice = tensor.insert_slice %padded into %0[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x8xf32>
    return %inserted_slice : tensor<2x8xf32>
  }
  func.func @insert_slice_4(%arg0: f32, %arg1: tensor<8xf32>, %arg2: tensor<2xf32>, %arg3: f32) -> tensor<8xf32> {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<8xf32>) -> tensor<8xf32>
    %padded = tensor.pad %arg2 low[1] high[1] {
    ^bb0(%arg4: index):
      tensor.yield %arg3 : f32
    } : tensor<2xf32> to tensor<4xf32>
    %inserted_slice = tensor.insert_slice %padded into %0[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
    return %inserted_slice : tensor<8xf32>
  }
}
