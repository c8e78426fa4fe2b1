// pattern: tensor-size-constants
//
// A constant size moves into the type, and a cast keeps the old type for the users.

func.func @constant_sizes(%n: index) -> (tensor<?x?xf32>, tensor<?xindex>) {
  %c4 = arith.constant 4 : index
  %empty = tensor.empty(%c4, %n) : tensor<?x?xf32>
  %generated = tensor.generate %c4 {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<?xindex>
  return %empty, %generated : tensor<?x?xf32>, tensor<?xindex>
}

// OUTPUT:
func.func @constant_sizes(%arg0: index) -> (tensor<?x?xf32>, tensor<?xindex>) {
  %0 = tensor.empty(%arg0) : tensor<4x?xf32>
  %cast = tensor.cast %0 : tensor<4x?xf32> to tensor<?x?xf32>
  %generated = tensor.generate  {
  ^bb0(%arg1: index):
    tensor.yield %arg1 : index
  } : tensor<4xindex>
  %cast_0 = tensor.cast %generated : tensor<4xindex> to tensor<?xindex>
  return %cast, %cast_0 : tensor<?x?xf32>, tensor<?xindex>
}

// -----
// pattern: bitcast-of-bitcast
//
// The type in between changes no bit.

func.func @twice(%floats: tensor<4xf32>) -> tensor<4xui32> {
  %signless = tensor.bitcast %floats : tensor<4xf32> to tensor<4xi32>
  %unsigned = tensor.bitcast %signless : tensor<4xi32> to tensor<4xui32>
  return %unsigned : tensor<4xui32>
}

// OUTPUT:
func.func @twice(%arg0: tensor<4xf32>) -> tensor<4xui32> {
  %0 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<4xui32>
  return %0 : tensor<4xui32>
}

// -----
// pattern: query-through-cast
//
// An unranked tensor can be asked for a size, but not for an element.

func.func @queries(%samples: tensor<?xf32>, %i: index, %any: tensor<*xf32>)
    -> (f32, index, f32) {
  %c0 = arith.constant 0 : index
  %static = tensor.cast %samples : tensor<?xf32> to tensor<4xf32>
  %element = tensor.extract %static[%i] : tensor<4xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<?xf32>
  %size = tensor.dim %ranked, %c0 : tensor<?xf32>
  %stays = tensor.extract %ranked[%i] : tensor<?xf32>
  return %element, %size, %stays : f32, index, f32
}

// OUTPUT:
func.func @queries(%arg0: tensor<?xf32>, %arg1: index, %arg2: tensor<*xf32>) -> (f32, index, f32) {
  %c0 = arith.constant 0 : index
  %extracted = tensor.extract %arg0[%arg1] : tensor<?xf32>
  %cast = tensor.cast %arg2 : tensor<*xf32> to tensor<?xf32>
  %dim = tensor.dim %arg2, %c0 : tensor<*xf32>
  %extracted_0 = tensor.extract %cast[%arg1] : tensor<?xf32>
  return %extracted, %dim, %extracted_0 : f32, index, f32
}

// -----
// pattern: cast-of-cast
//
// The first chain learns one size and then the other. In the others, only the middle type states a size or the rank.

func.func @chains(%matrix: tensor<?x?xf32>, %any: tensor<*xf32>)
    -> (tensor<4x8xf32>, tensor<?x8xf32>, tensor<*xf32>) {
  %height = tensor.cast %matrix : tensor<?x?xf32> to tensor<4x?xf32>
  %both = tensor.cast %height : tensor<4x?xf32> to tensor<4x8xf32>
  %keeps_size = tensor.cast %height : tensor<4x?xf32> to tensor<?x8xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<?xf32>
  %keeps_rank = tensor.cast %ranked : tensor<?xf32> to tensor<*xf32>
  return %both, %keeps_size, %keeps_rank : tensor<4x8xf32>, tensor<?x8xf32>, tensor<*xf32>
}

// OUTPUT:
func.func @chains(%arg0: tensor<?x?xf32>, %arg1: tensor<*xf32>) -> (tensor<4x8xf32>, tensor<?x8xf32>, tensor<*xf32>) {
  %cast = tensor.cast %arg0 : tensor<?x?xf32> to tensor<4x?xf32>
  %cast_0 = tensor.cast %arg0 : tensor<?x?xf32> to tensor<4x8xf32>
  %cast_1 = tensor.cast %cast : tensor<4x?xf32> to tensor<?x8xf32>
  %cast_2 = tensor.cast %arg1 : tensor<*xf32> to tensor<?xf32>
  %cast_3 = tensor.cast %cast_2 : tensor<?xf32> to tensor<*xf32>
  return %cast_0, %cast_1, %cast_3 : tensor<4x8xf32>, tensor<?x8xf32>, tensor<*xf32>
}

// -----
// pattern: cast-of-slice
//
// The cast says that %n is 4.

func.func @sized_row(%matrix: tensor<8x8xf32>, %i: index, %n: index) -> tensor<4xf32> {
  %part = tensor.extract_slice %matrix[%i, 0] [1, %n] [1, 1]
    : tensor<8x8xf32> to tensor<?xf32>
  %sized = tensor.cast %part : tensor<?xf32> to tensor<4xf32>
  return %sized : tensor<4xf32>
}

// OUTPUT:
func.func @sized_row(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: index) -> tensor<4xf32> {
  %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
  return %extracted_slice : tensor<4xf32>
}

// -----
// pattern: cast-of-empty
//
// The cast says that %rows is 4.

func.func @sized_empty(%rows: index, %columns: index) -> tensor<4x?xf32> {
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %sized = tensor.cast %empty : tensor<?x?xf32> to tensor<4x?xf32>
  return %sized : tensor<4x?xf32>
}

// OUTPUT:
func.func @sized_empty(%arg0: index, %arg1: index) -> tensor<4x?xf32> {
  %0 = tensor.empty(%arg1) : tensor<4x?xf32>
  return %0 : tensor<4x?xf32>
}

// -----
// pattern: concat-types
//
// One input states the width of all, and the heights add up. A single input is only cast.

func.func @stack(%top: tensor<2x?xf32>, %bottom: tensor<3x4xf32>)
    -> (tensor<?x?xf32>, tensor<?x4xf32>) {
  %stacked = tensor.concat dim(0) %top, %bottom : (tensor<2x?xf32>, tensor<3x4xf32>)
    -> tensor<?x?xf32>
  %alone = tensor.concat dim(0) %bottom : (tensor<3x4xf32>) -> tensor<?x4xf32>
  return %stacked, %alone : tensor<?x?xf32>, tensor<?x4xf32>
}

// OUTPUT:
func.func @stack(%arg0: tensor<2x?xf32>, %arg1: tensor<3x4xf32>) -> (tensor<?x?xf32>, tensor<?x4xf32>) {
  %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x4xf32>
  %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  %cast_0 = tensor.cast %concat : tensor<5x4xf32> to tensor<?x?xf32>
  %cast_1 = tensor.cast %arg1 : tensor<3x4xf32> to tensor<?x4xf32>
  return %cast_0, %cast_1 : tensor<?x?xf32>, tensor<?x4xf32>
}

// -----
// pattern: operands-without-casts
//
// The op works on the static tensor, and the cast moves after it.

func.func @insert_into_cast(%samples: tensor<4xf32>, %x: f32, %i: index) -> tensor<?xf32> {
  %dynamic = tensor.cast %samples : tensor<4xf32> to tensor<?xf32>
  %updated = tensor.insert %x into %dynamic[%i] : tensor<?xf32>
  return %updated : tensor<?xf32>
}

// OUTPUT:
func.func @insert_into_cast(%arg0: tensor<4xf32>, %arg1: f32, %arg2: index) -> tensor<?xf32> {
  %inserted = tensor.insert %arg1 into %arg0[%arg2] : tensor<4xf32>
  %cast = tensor.cast %inserted : tensor<4xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}
