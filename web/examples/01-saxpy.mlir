// title: Vectorize a loop
// topic: Start here
// look: Scalar loads and a store become vector transfers, eight lanes at a time. Then open Assembly.
// pass: --convert-linalg-to-affine-loops
// pass: --affine-super-vectorize=virtual-vector-size=8
// step: affine-super-vectorize

// y = a * x + y. Edit anything:
// the steps follow as you type.
!buffer = memref<1024xf32>

func.func @saxpy(%a: f32, %x: !buffer,
                 %y: !buffer) {
  linalg.map ins(%x, %y : !buffer, !buffer)
             outs(%y : !buffer)
    (%xi: f32, %yi: f32, %out: f32) {
      %ax = arith.mulf %a, %xi : f32
      %sum = arith.addf %ax, %yi : f32
      linalg.yield %sum : f32
    }
  return
}

func.func @main() {
  %two = arith.constant 2.0 : f32
  %x = memref.alloc() : !buffer
  %y = memref.alloc() : !buffer
  linalg.fill ins(%two : f32) outs(%x : !buffer)
  linalg.fill ins(%two : f32) outs(%y : !buffer)
  call @saxpy(%two, %x, %y)
    : (f32, !buffer, !buffer) -> ()
  %last = affine.load %y[1023] : !buffer
  vector.print %last : f32
  return
}
