// RUN: check --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" --buffer-deallocation-pipeline
// Loops and calls whose values would share a buffer unseen.
func.func @yields_one_twice(%a: tensor<2xi16>, %b: tensor<2xi16>, %v: i16) -> (tensor<2xi16>, tensor<2xi16>) {
  %c0 = arith.constant 0 : index
  %r:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (tensor<2xi16>, tensor<2xi16>) {
    %old = tensor.extract %y[%i] : tensor<2xi16>
    %new = tensor.splat %old : tensor<2xi16>
    affine.yield %new, %new : tensor<2xi16>, tensor<2xi16>
  }
  %changed = tensor.insert %v into %r#0[%c0] : tensor<2xi16>
  return %changed, %r#1 : tensor<2xi16>, tensor<2xi16>
}
func.func @yields_a_constant(%a: tensor<2xi16>, %v: i16) -> tensor<2xi16> {
  %r = affine.for %i = 0 to 2 iter_args(%x = %a) -> tensor<2xi16> {
    %changed = tensor.insert %v into %x[%i] : tensor<2xi16>
    %seen = tensor.extract %changed[%i] : tensor<2xi16>
    vector.print %seen : i16
    %table = arith.constant dense<[5, 6]> : tensor<2xi16>
    affine.yield %table : tensor<2xi16>
  }
  return %r : tensor<2xi16>
}
func.func @starts_over(%start: tensor<2xi16>, %v: i16) -> (tensor<2xi16>, tensor<2xi16>) {
  %c1 = arith.constant 1 : index
  %yes = arith.constant true
  %no = arith.constant false
  %r = scf.while (%x = %start, %again = %yes) : (tensor<2xi16>, i1) -> tensor<2xi16> {
    %changed = tensor.insert %v into %x[%c1] : tensor<2xi16>
    scf.condition(%again) %changed : tensor<2xi16>
  } do {
  ^bb0(%unused: tensor<2xi16>):
    scf.yield %start, %no : tensor<2xi16>, i1
  }
  return %r, %start : tensor<2xi16>, tensor<2xi16>
}
func.func @moving_window(%t: tensor<4xi16>, %v: i16) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 3 {
    %window = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi16> to tensor<2xi16>
    %filled = linalg.fill ins(%v : i16) outs(%window : tensor<2xi16>) -> tensor<2xi16>
    %whole = tensor.insert_slice %filled into %t[%i] [2] [1] : tensor<2xi16> into tensor<4xi16>
    %first = tensor.extract %whole[%c0] : tensor<4xi16>
    vector.print %first : i16
  }
  return
}
func.func private @whole_and_head(%t: tensor<4xi16>) -> (tensor<4xi16>, tensor<2xi16>) {
  %head = tensor.extract_slice %t[0] [2] [1] : tensor<4xi16> to tensor<2xi16>
  return %t, %head : tensor<4xi16>, tensor<2xi16>
}
func.func @results_share_a_copy(%v: i16) -> (tensor<4xi16>, tensor<2xi16>) {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi16>
  %whole, %head = call @whole_and_head(%table) : (tensor<4xi16>) -> (tensor<4xi16>, tensor<2xi16>)
  %changed = tensor.insert %v into %whole[%c1] : tensor<4xi16>
  return %changed, %head : tensor<4xi16>, tensor<2xi16>
}
func.func private @scribble(%a: tensor<2xi16>, %b: tensor<2xi16>, %v: i16, %w: i16) -> i16 {
  %c0 = arith.constant 0 : index
  %x = linalg.fill ins(%v : i16) outs(%a : tensor<2xi16>) -> tensor<2xi16>
  %y = linalg.fill ins(%w : i16) outs(%b : tensor<2xi16>) -> tensor<2xi16>
  %p = tensor.extract %x[%c0] : tensor<2xi16>
  %q = tensor.extract %y[%c0] : tensor<2xi16>
  %difference = arith.subi %p, %q : i16
  return %difference : i16
}
func.func @one_scratch_twice(%v: i16, %w: i16) -> i16 {
  %scratch = tensor.empty() : tensor<2xi16>
  %r = call @scribble(%scratch, %scratch, %v, %w) : (tensor<2xi16>, tensor<2xi16>, i16, i16) -> i16
  return %r : i16
}
func.func @scratch_within_its_loop(%v: i16, %w: i16) {
  %c0 = arith.constant 0 : index
  %scratch = tensor.empty() : tensor<2xi16>
  %r = affine.for %i = 0 to 2 iter_args(%x = %scratch) -> tensor<2xi16> {
    %mine = linalg.fill ins(%v : i16) outs(%x : tensor<2xi16>) -> tensor<2xi16>
    %other = linalg.fill ins(%w : i16) outs(%scratch : tensor<2xi16>) -> tensor<2xi16>
    %p = tensor.extract %mine[%c0] : tensor<2xi16>
    %q = tensor.extract %other[%c0] : tensor<2xi16>
    vector.print %p : i16
    vector.print %q : i16
    affine.yield %mine : tensor<2xi16>
  }
  return
}
func.func @layout_widens_round_blocks(%t: tensor<4xi16>) -> i16 {
  %c0 = arith.constant 0 : index
  %yes = arith.constant true
  %no = arith.constant false
  %zeros = arith.constant dense<0> : tensor<2xi16>
  cf.br ^head(%zeros, %zeros, %yes : tensor<2xi16>, tensor<2xi16>, i1)
^head(%x: tensor<2xi16>, %y: tensor<2xi16>, %again: i1):
  %odd = tensor.extract_slice %t[1] [2] [2] : tensor<4xi16> to tensor<2xi16>
  cf.cond_br %again, ^head(%y, %odd, %no : tensor<2xi16>, tensor<2xi16>, i1), ^done
^done:
  %first = tensor.extract %y[%c0] : tensor<2xi16>
  return %first : i16
}
// OUTPUT:
input: runs on 714 inputs
one-shot-bufferize: agrees on 714 inputs
buffer-deallocation-pipeline: agrees on 714 inputs
