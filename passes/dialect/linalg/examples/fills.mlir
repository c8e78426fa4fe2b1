// pattern: extract-of-fill
//
// The index does not matter.

func.func @any_element(%out: tensor<8xf32>, %x: f32, %i: index) -> f32 {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %element = tensor.extract %filled[%i] : tensor<8xf32>
  return %element : f32
}

// OUTPUT:
func.func @any_element(%arg0: tensor<8xf32>, %arg1: f32, %arg2: index) -> f32 {
  return %arg1 : f32
}

// -----
// pattern: reshape-of-fill
//
// The fill then stands next to its users, which may absorb it.

func.func @flat(%out: tensor<2x4xf32>, %x: f32) -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<2x4xf32>) -> tensor<2x4xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  return %flat : tensor<8xf32>
}

// OUTPUT:
func.func @flat(%arg0: tensor<2x4xf32>, %arg1: f32) -> tensor<8xf32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %0 = linalg.fill ins(%arg1 : f32) outs(%collapsed : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----
// pattern: move-of-fill
//
// The copy becomes a fill. Converting the elements, or padding them with another value, gives something else.

func.func @moves(%scratch: tensor<7xf32>, %x: f32, %out: tensor<7xf32>,
                 %wide: tensor<7xf64>, %tiles: tensor<2x4xf32>, %y: f32)
    -> (tensor<7xf32>, tensor<7xf64>, tensor<2x4xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%scratch : tensor<7xf32>) -> tensor<7xf32>
  %copied = linalg.copy ins(%filled : tensor<7xf32>) outs(%out : tensor<7xf32>)
    -> tensor<7xf32>
  %widened = linalg.copy ins(%filled : tensor<7xf32>) outs(%wide : tensor<7xf64>)
    -> tensor<7xf64>
  %padded = linalg.pack %filled padding_value(%y : f32) inner_dims_pos = [0]
    inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %copied, %widened, %padded : tensor<7xf32>, tensor<7xf64>, tensor<2x4xf32>
}

// OUTPUT:
func.func @moves(%arg0: tensor<7xf32>, %arg1: f32, %arg2: tensor<7xf32>, %arg3: tensor<7xf64>, %arg4: tensor<2x4xf32>, %arg5: f32) -> (tensor<7xf32>, tensor<7xf64>, tensor<2x4xf32>) {
  %0 = linalg.fill ins(%arg1 : f32) outs(%arg0 : tensor<7xf32>) -> tensor<7xf32>
  %1 = linalg.fill ins(%arg1 : f32) outs(%arg2 : tensor<7xf32>) -> tensor<7xf32>
  %2 = linalg.copy ins(%0 : tensor<7xf32>) outs(%arg3 : tensor<7xf64>) -> tensor<7xf64>
  %pack = linalg.pack %0 padding_value(%arg5 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg4 : tensor<7xf32> -> tensor<2x4xf32>
  return %1, %2, %pack : tensor<7xf32>, tensor<7xf64>, tensor<2x4xf32>
}

// -----
// pattern: copy-over-fill
//
// Every filled element is overwritten.

func.func @overwritten(%out: tensor<8xf32>, %x: f32, %samples: tensor<8xf32>)
    -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %copied = linalg.copy ins(%samples : tensor<8xf32>) outs(%filled : tensor<8xf32>)
    -> tensor<8xf32>
  return %copied : tensor<8xf32>
}

// OUTPUT:
func.func @overwritten(%arg0: tensor<8xf32>, %arg1: f32, %arg2: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.copy ins(%arg2 : tensor<8xf32>) outs(%arg0 : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----
// pattern: pad-of-fill
//
// Only the first border has the value of the fill.

func.func @borders(%out: tensor<4xf32>, %x: f32, %y: f32)
    -> (tensor<6xf32>, tensor<6xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  %larger = tensor.pad %filled low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  %stays = tensor.pad %filled low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %y : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %larger, %stays : tensor<6xf32>, tensor<6xf32>
}

// OUTPUT:
func.func @borders(%arg0: tensor<4xf32>, %arg1: f32, %arg2: f32) -> (tensor<6xf32>, tensor<6xf32>) {
  %0 = linalg.fill ins(%arg1 : f32) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.empty() : tensor<6xf32>
  %2 = linalg.fill ins(%arg1 : f32) outs(%1 : tensor<6xf32>) -> tensor<6xf32>
  %padded = tensor.pad %0 low[1] high[1] {
  ^bb0(%arg3: index):
    tensor.yield %arg2 : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %2, %padded : tensor<6xf32>, tensor<6xf32>
}

// -----
// pattern: concat-of-fills
//
// Only the first join has one value throughout.

func.func @joins(%a: tensor<2xf32>, %x: f32, %b: tensor<3xf32>, %y: f32)
    -> (tensor<5xf32>, tensor<5xf32>) {
  %first = linalg.fill ins(%x : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %second = linalg.fill ins(%x : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %other = linalg.fill ins(%y : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %merged = tensor.concat dim(0) %first, %second : (tensor<2xf32>, tensor<3xf32>)
    -> tensor<5xf32>
  %stays = tensor.concat dim(0) %first, %other : (tensor<2xf32>, tensor<3xf32>)
    -> tensor<5xf32>
  return %merged, %stays : tensor<5xf32>, tensor<5xf32>
}

// OUTPUT:
func.func @joins(%arg0: tensor<2xf32>, %arg1: f32, %arg2: tensor<3xf32>, %arg3: f32) -> (tensor<5xf32>, tensor<5xf32>) {
  %0 = linalg.fill ins(%arg1 : f32) outs(%arg0 : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.fill ins(%arg3 : f32) outs(%arg2 : tensor<3xf32>) -> tensor<3xf32>
  %concat = tensor.concat dim(0) %arg0, %arg2 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %2 = linalg.fill ins(%arg1 : f32) outs(%concat : tensor<5xf32>) -> tensor<5xf32>
  %concat_0 = tensor.concat dim(0) %0, %1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %2, %concat_0 : tensor<5xf32>, tensor<5xf32>
}

// -----
// pattern: insert-pad-into-fill
//
// The border is already there, also after an insertion elsewhere. The last slice overlaps the one before, and must
// overwrite it.

func.func @place(%out: tensor<16xf32>, %x: f32, %head: tensor<4xf32>,
                 %samples: tensor<4xf32>) -> (tensor<16xf32>, tensor<16xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<16xf32>) -> tensor<16xf32>
  %begun = tensor.insert_slice %head into %filled[0] [4] [1]
    : tensor<4xf32> into tensor<16xf32>
  %padded = tensor.pad %samples low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  %apart = tensor.insert_slice %padded into %begun[8] [6] [1]
    : tensor<6xf32> into tensor<16xf32>
  %stays = tensor.insert_slice %padded into %begun[3] [6] [1]
    : tensor<6xf32> into tensor<16xf32>
  return %apart, %stays : tensor<16xf32>, tensor<16xf32>
}

// OUTPUT:
func.func @place(%arg0: tensor<16xf32>, %arg1: f32, %arg2: tensor<4xf32>, %arg3: tensor<4xf32>) -> (tensor<16xf32>, tensor<16xf32>) {
  %0 = linalg.fill ins(%arg1 : f32) outs(%arg0 : tensor<16xf32>) -> tensor<16xf32>
  %inserted_slice = tensor.insert_slice %arg2 into %0[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %padded = tensor.pad %arg3 low[1] high[1] {
  ^bb0(%arg4: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<6xf32>
  %inserted_slice_0 = tensor.insert_slice %arg3 into %inserted_slice[9] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %inserted_slice_1 = tensor.insert_slice %padded into %inserted_slice[3] [6] [1] : tensor<6xf32> into tensor<16xf32>
  return %inserted_slice_0, %inserted_slice_1 : tensor<16xf32>, tensor<16xf32>
}
