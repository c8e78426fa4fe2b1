// Tensors beside buffers that the program manages itself. Every public function ends with all its memory freed.

!row = tensor<?xf32>
!buffer = memref<?xf32>

func.func private @filled(%x: f32) -> !row {
  %n = arith.constant 6 : index
  %t = tensor.splat %x[%n] : !row
  return %t : !row
}

func.func private @first(%t: !row) -> f32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : !row
  return %x : f32
}

func.func private @same(%m: !buffer) -> !buffer {
  return %m : !buffer
}

func.func private @release(%m: !buffer) {
  memref.dealloc %m : !buffer
  return
}

func.func private @both(%x: f32) -> (!buffer, !row) {
  %n = arith.constant 3 : index
  %m = memref.alloc(%n) : !buffer
  linalg.fill ins(%x : f32) outs(%m : !buffer)
  %t = call @filled(%x) : (f32) -> !row
  return %m, %t : !buffer, !row
}

// A result that is a memref stays the very buffer that was returned.
func.func @own_buffers(%x: f32, %y: f32) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %m, %t = call @both(%x) : (f32) -> (!buffer, !row)
  %f = func.constant @same : (!buffer) -> !buffer
  %alias = call_indirect %f(%m) : (!buffer) -> !buffer
  memref.store %y, %alias[%c0] : !buffer
  %grown = memref.realloc %m(%c9) : !buffer to !buffer
  %seen = memref.load %grown[%c0] : !buffer
  %borrowed = bufferization.to_tensor %grown restrict : !buffer to !row
  %a = call @first(%borrowed) : (!row) -> f32
  %b = call @first(%t) : (!row) -> f32
  call @release(%grown) : (!buffer) -> ()
  return %seen, %a, %b : f32, f32, f32
}

func.func @freed_by_the_program(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %t = call @filled(%x) : (f32) -> !row
  %u = call @filled(%x) : (f32) -> !row
  %kept = call @filled(%x) : (f32) -> !row
  %m = bufferization.to_buffer %t : !row to !buffer
  %alias = call @same(%m) : (!buffer) -> !buffer
  %a = memref.load %alias[%c0] : !buffer
  %b = call @first(%u) : (!row) -> f32
  %c = call @first(%kept) : (!row) -> f32
  call @release(%alias) : (!buffer) -> ()
  bufferization.dealloc_tensor %u : !row
  %ab = arith.addf %a, %b : f32
  %r = arith.addf %ab, %c : f32
  return %r : f32
}

func.func private @wrapped(%x: f32) -> !row {
  %n = arith.constant 3 : index
  %m = memref.alloc(%n) : !buffer
  linalg.fill ins(%x : f32) outs(%m : !buffer)
  %t = bufferization.to_tensor %m restrict writable : !buffer to !row
  return %t : !row
}

func.func @given_to_a_tensor(%x: f32) -> f32 {
  %t = call @wrapped(%x) : (f32) -> !row
  %r = call @first(%t) : (!row) -> f32
  return %r : f32
}

func.func @loop_of_blocks(%x: f32, %trips: i2) -> f32 {
  %zero = arith.constant 0 : i2
  %one = arith.constant 1 : i2
  %outer = call @filled(%x) : (f32) -> !row
  cf.br ^head(%trips, %outer : i2, !row)
^head(%left: i2, %t: !row):
  %done = arith.cmpi eq, %left, %zero : i2
  %y = call @first(%t) : (!row) -> f32
  cf.cond_br %done, ^end, ^body
^body:
  %z = call @first(%outer) : (!row) -> f32
  %sum = arith.addf %y, %z : f32
  %next = call @filled(%sum) : (f32) -> !row
  %fewer = arith.subi %left, %one : i2
  cf.br ^head(%fewer, %next : i2, !row)
^end:
  return %y : f32
}

func.func @switch(%x: f32, %y: f32, %which: i2) -> f32 {
  %t = call @filled(%x) : (f32) -> !row
  %u = call @filled(%y) : (f32) -> !row
  cf.switch %which : i2, [default: ^use(%t : !row), 0: ^use(%u : !row), 1: ^direct, -1: ^none]
^use(%chosen: !row):
  %a = call @first(%chosen) : (!row) -> f32
  return %a : f32
^direct:
  %b = call @first(%u) : (!row) -> f32
  return %b : f32
^none:
  return %x : f32
}
