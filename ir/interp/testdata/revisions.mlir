// RUN: run --engine=interp
// A loop changes a tensor in place, and yet each earlier version keeps its elements.
func.func private @show(%t: tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %c0 : tensor<4xindex>, vector<4xindex>
  vector.print %v : vector<4xindex>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %c19 = arith.constant 19 : index
  %zeros = arith.constant dense<0> : tensor<4xindex>
  %a = tensor.insert %c9 into %zeros[%c0] : tensor<4xindex>
  %b = tensor.insert %c4 into %a[%c1] : tensor<4xindex>
  %last, %previous = scf.for %i = %c0 to %c19 step %c1 iter_args(%t = %b, %_ = %b) -> (tensor<4xindex>, tensor<4xindex>) {
    %at = arith.remui %i, %c4 : index
    %next = tensor.insert %i into %t[%at] : tensor<4xindex>
    scf.yield %next, %t : tensor<4xindex>, tensor<4xindex>
  }
  %fork = tensor.insert %c1 into %a[%c1] : tensor<4xindex>
  %square = tensor.expand_shape %fork [[0, 1]] output_shape [2, 2] : tensor<4xindex> into tensor<2x2xindex>
  %after = tensor.insert %c4 into %fork[%c0] : tensor<4xindex>
  %flat = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xindex> into tensor<4xindex>
  %reversed = tensor.insert_slice %after into %after[3] [4] [-1] : tensor<4xindex> into tensor<4xindex>
  call @show(%zeros) : (tensor<4xindex>) -> ()
  call @show(%a) : (tensor<4xindex>) -> ()
  call @show(%b) : (tensor<4xindex>) -> ()
  call @show(%previous) : (tensor<4xindex>) -> ()
  call @show(%last) : (tensor<4xindex>) -> ()
  call @show(%flat) : (tensor<4xindex>) -> ()
  call @show(%reversed) : (tensor<4xindex>) -> ()
  return
}
// OUTPUT:
( 0, 0, 0, 0 )
( 9, 0, 0, 0 )
( 9, 4, 0, 0 )
( 16, 17, 14, 15 )
( 16, 17, 18, 15 )
( 9, 1, 0, 0 )
( 0, 0, 1, 4 )
