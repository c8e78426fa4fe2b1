// RUN: opt --convert-tensor-to-linalg --fold-tensor-subset-ops --linalg-inline-scalar-operands --linalg-detensorize=aggressive-mode --convert-linalg-to-std --mlir-print-local-scope
func.func @pad(%x: tensor<2xf32>, %v: f32) -> tensor<5xf32> {
  %0 = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  return %0 : tensor<5xf32>
}
func.func @read(%x: tensor<8x8xf32>, %i: index, %v: f32) -> vector<2xf32> {
  %0 = tensor.extract_slice %x[3, 2] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
  %1 = vector.transfer_read %0[%i], %v {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
  return %1 : vector<2xf32>
}
func.func @scalar(%x: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%x : tensor<f32>) outs(%x : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.negf %in : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}
func.func @library(%x: memref<?xf32>, %sum: memref<f32>) {
  linalg.dot ins(%x, %x : memref<?xf32>, memref<?xf32>) outs(%sum : memref<f32>)
  return
}
// OUTPUT:
module {
  func.func @pad(%arg0: tensor<2xf32>, %arg1: f32) -> tensor<5xf32> {
    %0 = tensor.empty() : tensor<5xf32>
    %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<5xf32>) -> tensor<5xf32>
    %inserted_slice = tensor.insert_slice %arg0 into %1[1] [2] [1] : tensor<2xf32> into tensor<5xf32>
    return %inserted_slice : tensor<5xf32>
  }
  func.func @read(%arg0: tensor<8x8xf32>, %arg1: index, %arg2: f32) -> vector<2xf32> {
    %c3 = arith.constant 3 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg1]
    %1 = vector.transfer_read %arg0[%c3, %0], %arg2 {in_bounds = [true]} : tensor<8x8xf32>, vector<2xf32>
    return %1 : vector<2xf32>
  }
  func.func @scalar(%arg0: tensor<f32>) -> tensor<f32> {
    %extracted = tensor.extract %arg0[] : tensor<f32>
    %0 = arith.negf %extracted : f32
    %from_elements = tensor.from_elements %0 : tensor<f32>
    return %from_elements : tensor<f32>
  }
  func.func private @linalg_dot_viewsxf32_viewsxf32_viewf32(memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<f32, strided<[], offset: ?>>) attributes {llvm.emit_c_interface}
  func.func @library(%arg0: memref<?xf32>, %arg1: memref<f32>) {
    %cast = memref.cast %arg0 : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    %cast_0 = memref.cast %arg0 : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    %cast_1 = memref.cast %arg1 : memref<f32> to memref<f32, strided<[], offset: ?>>
    call @linalg_dot_viewsxf32_viewsxf32_viewf32(%cast, %cast_0, %cast_1) : (memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<f32, strided<[], offset: ?>>) -> ()
    return
  }
}
