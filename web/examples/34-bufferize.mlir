// title: From tensors to buffers
// look: The first insert needs a copy, as the old tensor is read later. The second is in place.
// pass: --one-shot-bufferize=bufferize-function-boundaries

!row = tensor<8xf32>

func.func @update(%t: !row, %i: index, %x: f32)
    -> (!row, f32) {
  %c0 = arith.constant 0 : index
  %u = tensor.insert %x into %t[%i] : !row
  %v = tensor.insert %x into %u[%c0] : !row
  %old = tensor.extract %t[%i] : !row
  return %v, %old : !row, f32
}
