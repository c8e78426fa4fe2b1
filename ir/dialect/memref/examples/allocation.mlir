// op: memref.alloc memref.dealloc
//
// `memref.alloc` takes a size for each `?` of its type, and perhaps an `alignment` in bytes. The elements are undefined
// until they are written. Each buffer must be freed exactly once, through itself and not through a view of it, and any
// use after that is undefined behaviour. The two ops become calls of `malloc` and `free`.

func.func @through_the_heap(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>
  memref.store %x, %buffer[%c0, %c0] : memref<?x4xf32>
  %first = memref.load %buffer[%c0, %c0] : memref<?x4xf32>
  memref.dealloc %buffer : memref<?x4xf32>
  return %first : f32
}

// -----
// op: memref.alloca
//
// It is much cheaper than `memref.alloc`, and is never freed by hand. The buffer must not be returned. In a loop, each
// trip takes more of the stack, unless a `memref.alloca_scope` surrounds it. `--mem2reg` turns a buffer of one element
// into plain values.

func.func @through_the_stack(%x: f32) -> f32 {
  %slot = memref.alloca() : memref<f32>
  memref.store %x, %slot[] : memref<f32>
  %same = memref.load %slot[] : memref<f32>
  return %same : f32
}

// -----
// op: memref.alloca_scope memref.alloca_scope.return
//
// A scope keeps the stack from growing when a loop makes stack buffers. Its results are the operands of
// `memref.alloca_scope.return`, which may be left out if there are none. A stack buffer of the scope must not be among
// them.

func.func @scratch(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %result = memref.alloca_scope -> (f32) {
    %scratch = memref.alloca(%n) : memref<?xf32>
    memref.store %x, %scratch[%c0] : memref<?xf32>
    %first = memref.load %scratch[%c0] : memref<?xf32>
    memref.alloca_scope.return %first : f32
  }
  return %result : f32
}

// -----
// op: memref.realloc
//
// It works on buffers of one dimension, and takes the new size if that is `?`. Elements beyond the old size are
// undefined. The old buffer and its views must not be used again, even if the memory did not move. `--expand-realloc`
// spells it out.

func.func @grow(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %small = memref.alloc() : memref<4xf32>
  memref.store %x, %small[%c0] : memref<4xf32>
  %large = memref.realloc %small : memref<4xf32> to memref<8xf32>
  %kept = memref.load %large[%c0] : memref<8xf32>
  memref.dealloc %large : memref<8xf32>
  return %kept : f32
}

// -----
// op: memref.global memref.get_global
//
// A global has a static shape, and starts with the given elements, or with undefined ones if it is `uninitialized`.
// Writing to a `constant` one is undefined behaviour. `memref.get_global` gives the same buffer each time, which must
// never be freed. Bufferization makes a constant global of each constant tensor.

memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>
memref.global "private" @latest : memref<i32> = uninitialized

func.func @remember_prime(%i: index) {
  %primes = memref.get_global @primes : memref<4xi32>
  %latest = memref.get_global @latest : memref<i32>
  %prime = memref.load %primes[%i] : memref<4xi32>
  memref.store %prime, %latest[] : memref<i32>
  return
}
