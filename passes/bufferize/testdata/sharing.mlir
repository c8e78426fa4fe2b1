// RUN: check --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" --buffer-loop-hoisting --buffer-hoisting --promote-buffers-to-stack --buffer-deallocation-pipeline --lower
// In each function, working in place would be seen.
func.func private @twice(%v: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %t = tensor.splat %v : tensor<2xi32>
  return %t, %t : tensor<2xi32>, tensor<2xi32>
}
func.func @results_share_a_buffer(%v: i32, %w: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %a, %b = call @twice(%v) : (i32) -> (tensor<2xi32>, tensor<2xi32>)
  %0 = tensor.insert %w into %a[%c0] : tensor<2xi32>
  return %0, %b : tensor<2xi32>, tensor<2xi32>
}
func.func private @table() -> tensor<2xi32> {
  %t = arith.constant dense<[3, 4]> : tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @result_is_constant(%v: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %a = call @table() : () -> tensor<2xi32>
  %0 = tensor.insert %v into %a[%c0] : tensor<2xi32>
  %b = call @table() : () -> tensor<2xi32>
  return %0, %b : tensor<2xi32>, tensor<2xi32>
}
func.func @write_in_a_later_block(%t: tensor<2xi32>, %v: i32, %c: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  cf.cond_br %c, ^write, ^skip
^write:
  %0 = tensor.insert %v into %t[%c0] : tensor<2xi32>
  %new = tensor.extract %0[%c0] : tensor<2xi32>
  %old = tensor.extract %t[%c0] : tensor<2xi32>
  return %new, %old : i32, i32
^skip:
  return %v, %v : i32, i32
}
func.func @diagonal(%t: tensor<2x2xi32>, %v: i32) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%t : tensor<2x2xi32>) {
  ^bb0(%unused: i32):
    linalg.yield %v : i32
  } -> tensor<2x2xi32>
  return %0, %t : tensor<2x2xi32>, tensor<2x2xi32>
}
func.func @swap(%a: tensor<3xi32>, %b: tensor<3xi32>, %c: i1) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %a, %y = %b) -> (tensor<3xi32>, tensor<3xi32>) {
    %v = tensor.extract %a[%c0] : tensor<3xi32>
    %1 = scf.if %c -> tensor<3xi32> {
      %2 = tensor.insert %v into %y[%i] : tensor<3xi32>
      scf.yield %2 : tensor<3xi32>
    } else {
      scf.yield %b : tensor<3xi32>
    }
    scf.yield %1, %x : tensor<3xi32>, tensor<3xi32>
  }
  return %0#0 : tensor<3xi32>
}
func.func @read_on_every_trip(%t: tensor<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %sum = affine.for %i = 0 to 3 iter_args(%so_far = %one) -> i32 {
    %old = tensor.extract %t[%c0] : tensor<2xi32>
    %next = arith.addi %old, %so_far : i32
    %0 = tensor.insert %next into %t[%c0] : tensor<2xi32>
    %new = tensor.extract %0[%c0] : tensor<2xi32>
    affine.yield %new : i32
  }
  return %sum : i32
}
// OUTPUT:
input: runs on 398 inputs
one-shot-bufferize: agrees on 398 inputs
buffer-loop-hoisting: agrees on 398 inputs
buffer-hoisting: agrees on 398 inputs
promote-buffers-to-stack: agrees on 398 inputs
buffer-deallocation-pipeline: agrees on 398 inputs
convert-bufferization-to-memref: agrees on 398 inputs
convert-linalg-to-loops: agrees on 398 inputs
lower-affine: agrees on 398 inputs
convert-scf-to-cf: agrees on 398 inputs
convert-to-llvm: agrees on 398 inputs
