// pattern: buffer-size-constants
//
// A constant size moves into the type, and a cast keeps the old type for the users.

func.func @constant_sizes(%n: index, %pool: memref<64xi8>, %i: index)
    -> (memref<?x?xf32>, memref<?xf32>) {
  %c4 = arith.constant 4 : index
  %heap = memref.alloc(%c4, %n) : memref<?x?xf32>
  %floats = memref.view %pool[%i][%c4] : memref<64xi8> to memref<?xf32>
  return %heap, %floats : memref<?x?xf32>, memref<?xf32>
}

// OUTPUT:
func.func @constant_sizes(%arg0: index, %arg1: memref<64xi8>, %arg2: index) -> (memref<?x?xf32>, memref<?xf32>) {
  %alloc = memref.alloc(%arg0) : memref<4x?xf32>
  %cast = memref.cast %alloc : memref<4x?xf32> to memref<?x?xf32>
  %view = memref.view %arg1[%arg2][] : memref<64xi8> to memref<4xf32>
  %cast_0 = memref.cast %view : memref<4xf32> to memref<?xf32>
  return %cast, %cast_0 : memref<?x?xf32>, memref<?xf32>
}

// -----
// pattern: buffer-never-read
//
// Nothing can see what is stored in the first buffer. The second is itself stored, so it may be read elsewhere.

func.func @write_only(%x: f32, %i: index, %slot: memref<memref<4xf32>>) {
  %unread = memref.alloc() : memref<4xf32>
  memref.store %x, %unread[%i] : memref<4xf32>
  memref.dealloc %unread : memref<4xf32>
  %escapes = memref.alloc() : memref<4xf32>
  memref.store %escapes, %slot[] : memref<memref<4xf32>>
  return
}

// OUTPUT:
func.func @write_only(%arg0: f32, %arg1: index, %arg2: memref<memref<4xf32>>) {
  %alloc = memref.alloc() : memref<4xf32>
  memref.store %alloc, %arg2[] : memref<memref<4xf32>>
  return
}

// -----
// pattern: copy-of-nothing
//
// Only the last copy changes anything.

func.func @copies(%a: memref<?xf32>, %empty: memref<0xf32>, %b: memref<?xf32>,
                  %c: memref<?xf32>) {
  memref.copy %a, %a : memref<?xf32> to memref<?xf32>
  memref.copy %empty, %b : memref<0xf32> to memref<?xf32>
  memref.copy %a, %c : memref<?xf32> to memref<?xf32>
  return
}

// OUTPUT:
func.func @copies(%arg0: memref<?xf32>, %arg1: memref<0xf32>, %arg2: memref<?xf32>, %arg3: memref<?xf32>) {
  memref.copy %arg0, %arg3 : memref<?xf32> to memref<?xf32>
  return
}

// -----
// pattern: subview-of-everything
//
// The first view differs from its source only in how its layout is written. The second drops a dimension.

func.func @whole(%row: memref<1x4xf32>)
    -> (memref<1x4xf32, strided<[4, 1]>>, memref<4xf32, strided<[1]>>) {
  %all = memref.subview %row[0, 0] [1, 4] [1, 1]
    : memref<1x4xf32> to memref<1x4xf32, strided<[4, 1]>>
  %flat = memref.subview %row[0, 0] [1, 4] [1, 1]
    : memref<1x4xf32> to memref<4xf32, strided<[1]>>
  return %all, %flat : memref<1x4xf32, strided<[4, 1]>>, memref<4xf32, strided<[1]>>
}

// OUTPUT:
func.func @whole(%arg0: memref<1x4xf32>) -> (memref<1x4xf32, strided<[4, 1]>>, memref<4xf32, strided<[1]>>) {
  %cast = memref.cast %arg0 : memref<1x4xf32> to memref<1x4xf32, strided<[4, 1]>>
  %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<1x4xf32> to memref<4xf32, strided<[1]>>
  return %cast, %subview : memref<1x4xf32, strided<[4, 1]>>, memref<4xf32, strided<[1]>>
}

// -----
// pattern: view-of-cast
//
// The view needs only the address of the bytes.

func.func @carve(%i: index) -> memref<4xf32> {
  %pool = memref.alloc() : memref<64xi8>
  %bytes = memref.cast %pool : memref<64xi8> to memref<?xi8>
  %floats = memref.view %bytes[%i][] : memref<?xi8> to memref<4xf32>
  return %floats : memref<4xf32>
}

// OUTPUT:
func.func @carve(%arg0: index) -> memref<4xf32> {
  %alloc = memref.alloc() : memref<64xi8>
  %view = memref.view %alloc[%arg0][] : memref<64xi8> to memref<4xf32>
  return %view : memref<4xf32>
}

// -----
// pattern: metadata-constants
//
// The type states the offset and the stride, but not the size.

func.func @layout(%view: memref<?xf32, strided<[2], offset: 3>>) -> (index, index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %view
    : memref<?xf32, strided<[2], offset: 3>> -> memref<f32>, index, index, index
  return %offset, %size, %stride : index, index, index
}

// OUTPUT:
func.func @layout(%arg0: memref<?xf32, strided<[2], offset: 3>>) -> (index, index, index) {
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32, strided<[2], offset: 3>> -> memref<f32>, index, index, index
  return %c3, %sizes, %c2 : index, index, index
}

// -----
// pattern: reinterpret-metadata
//
// The first cast puts together what was taken apart. The second has another size, and only skips the base buffer.

func.func @rebuild(%buffer: memref<?xf32>, %n: index) -> (memref<?xf32>, memref<?xf32>) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %buffer
    : memref<?xf32> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [0], sizes: [%size], strides: [1]
    : memref<f32> to memref<?xf32>
  %head = memref.reinterpret_cast %base to offset: [0], sizes: [%n], strides: [1]
    : memref<f32> to memref<?xf32>
  return %same, %head : memref<?xf32>, memref<?xf32>
}

// OUTPUT:
func.func @rebuild(%arg0: memref<?xf32>, %arg1: index) -> (memref<?xf32>, memref<?xf32>) {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1], strides: [1] : memref<?xf32> to memref<?xf32>
  return %arg0, %reinterpret_cast : memref<?xf32>, memref<?xf32>
}

// -----
// pattern: reinterpret-constants
//
// The constant offset and size move into the type.

func.func @window(%buffer: memref<64xf32>, %k: index)
    -> memref<?xf32, strided<[?], offset: ?>> {
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %window = memref.reinterpret_cast %buffer to offset: [%c8], sizes: [%c4], strides: [%k]
    : memref<64xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %window : memref<?xf32, strided<[?], offset: ?>>
}

// OUTPUT:
func.func @window(%arg0: memref<64xf32>, %arg1: index) -> memref<?xf32, strided<[?], offset: ?>> {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [8], sizes: [4], strides: [%arg1] : memref<64xf32> to memref<4xf32, strided<[?], offset: 8>>
  %cast = memref.cast %reinterpret_cast : memref<4xf32, strided<[?], offset: 8>> to memref<?xf32, strided<[?], offset: ?>>
  return %cast : memref<?xf32, strided<[?], offset: ?>>
}

// -----
// pattern: load-splat-global
//
// Any element of the constant is 1. The variable may have been written since the program started.

memref.global "private" constant @ones : memref<4xf32> = dense<1.0>
memref.global "private" @weights : memref<4xf32> = dense<1.0>

func.func @lookup(%i: index) -> (f32, f32) {
  %ones = memref.get_global @ones : memref<4xf32>
  %weights = memref.get_global @weights : memref<4xf32>
  %known = memref.load %ones[%i] : memref<4xf32>
  %unknown = memref.load %weights[%i] : memref<4xf32>
  return %known, %unknown : f32, f32
}

// OUTPUT:
memref.global "private" constant @ones : memref<4xf32> = dense<1.000000e+00>
memref.global "private" @weights : memref<4xf32> = dense<1.000000e+00>
func.func @lookup(%arg0: index) -> (f32, f32) {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = memref.get_global @weights : memref<4xf32>
  %1 = memref.load %0[%arg0] : memref<4xf32>
  return %cst, %1 : f32, f32
}

// -----
// pattern: inline-alloca-scope
//
// The first scope has no stack buffer, and the last ends with the function. The second frees its buffer early.

func.func private @use(memref<4xf32>)

func.func @scopes(%out: memref<f32>, %x: f32) {
  memref.alloca_scope {
    memref.store %x, %out[] : memref<f32>
  }
  memref.alloca_scope {
    %early = memref.alloca() : memref<4xf32>
    func.call @use(%early) : (memref<4xf32>) -> ()
  }
  memref.alloca_scope {
    %last = memref.alloca() : memref<4xf32>
    func.call @use(%last) : (memref<4xf32>) -> ()
  }
  return
}

// OUTPUT:
func.func private @use(memref<4xf32>)
func.func @scopes(%arg0: memref<f32>, %arg1: f32) {
  memref.store %arg1, %arg0[] : memref<f32>
  memref.alloca_scope  {
    %alloca_0 = memref.alloca() : memref<4xf32>
    func.call @use(%alloca_0) : (memref<4xf32>) -> ()
  }
  %alloca = memref.alloca() : memref<4xf32>
  call @use(%alloca) : (memref<4xf32>) -> ()
  return
}

// -----
// pattern: hoist-from-alloca-scope
//
// The function ends right after the branch, so the buffer lives no longer outside it. A size that is computed within
// holds the other buffer back.

func.func private @use(memref<4xf32>, memref<?xf32>)

func.func @last_branch(%p: i1, %n: index) {
  scf.if %p {
    memref.alloca_scope {
      %fixed = memref.alloca() : memref<4xf32>
      %twice = arith.addi %n, %n : index
      %sized = memref.alloca(%twice) : memref<?xf32>
      func.call @use(%fixed, %sized) : (memref<4xf32>, memref<?xf32>) -> ()
    }
  }
  return
}

// OUTPUT:
func.func private @use(memref<4xf32>, memref<?xf32>)
func.func @last_branch(%arg0: i1, %arg1: index) {
  %alloca = memref.alloca() : memref<4xf32>
  scf.if %arg0 {
    memref.alloca_scope  {
      %0 = arith.addi %arg1, %arg1 : index
      %alloca_0 = memref.alloca(%0) : memref<?xf32>
      func.call @use(%alloca, %alloca_0) : (memref<4xf32>, memref<?xf32>) -> ()
    }
  }
  return
}

// -----
// pattern: hoist-from-alloca-scope
//
// The first scope frees its buffer before the last call runs, so the buffer stays in it.

func.func private @use(memref<4xf32>)

func.func @branches(%p: i1, %q: i1) {
  scf.if %p {
    memref.alloca_scope {
      %early = memref.alloca() : memref<4xf32>
      func.call @use(%early) : (memref<4xf32>) -> ()
    }
  }
  scf.if %q {
    memref.alloca_scope {
      %last = memref.alloca() : memref<4xf32>
      func.call @use(%last) : (memref<4xf32>) -> ()
    }
  }
  return
}

// OUTPUT:
func.func private @use(memref<4xf32>)
func.func @branches(%arg0: i1, %arg1: i1) {
  scf.if %arg0 {
    memref.alloca_scope  {
      %alloca_0 = memref.alloca() : memref<4xf32>
      func.call @use(%alloca_0) : (memref<4xf32>) -> ()
    }
  }
  %alloca = memref.alloca() : memref<4xf32>
  scf.if %arg1 {
    memref.alloca_scope  {
      func.call @use(%alloca) : (memref<4xf32>) -> ()
    }
  }
  return
}
