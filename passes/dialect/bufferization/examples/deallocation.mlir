// pattern: dealloc-repeats dealloc-retained-repeats
//
// The buffer is owned if either condition says so, and both results are the same flag.

func.func @repeats(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1, %q: i1) -> (i1, i1) {
  %owned:2 = bufferization.dealloc (%a, %a : memref<4xf32>, memref<4xf32>) if (%p, %q)
    retain (%b, %b : memref<4xf32>, memref<4xf32>)
  return %owned#0, %owned#1 : i1, i1
}

// OUTPUT:
func.func @repeats(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1, %arg3: i1) -> (i1, i1) {
  %0 = arith.ori %arg2, %arg3 : i1
  %1 = bufferization.dealloc (%arg0 : memref<4xf32>) if (%0) retain (%arg1 : memref<4xf32>)
  return %1, %1 : i1, i1
}

// -----
// pattern: dealloc-of-nothing
//
// With nothing to free, no ownership passes to the retained buffer.

func.func @nothing(%kept: memref<4xf32>) -> i1 {
  %owned = bufferization.dealloc retain (%kept : memref<4xf32>)
  return %owned : i1
}

// OUTPUT:
func.func @nothing(%arg0: memref<4xf32>) -> i1 {
  %false = arith.constant false
  return %false : i1
}

// -----
// pattern: dealloc-never-owned
//
// The first buffer is never freed here.

func.func @borrowed(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1) {
  %false = arith.constant false
  bufferization.dealloc (%a, %b : memref<4xf32>, memref<4xf32>) if (%false, %p)
  return
}

// OUTPUT:
func.func @borrowed(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1) {
  bufferization.dealloc (%arg1 : memref<4xf32>) if (%arg2)
  return
}

// -----
// pattern: dealloc-of-base
//
// An allocation is its own base. An argument may be a view, which can't be freed itself.

func.func @bases(%x: f32, %argument: memref<f32>, %p: i1) {
  %true = arith.constant true
  %heap = memref.alloc() : memref<f32>
  memref.store %x, %heap[] : memref<f32>
  %base, %offset = memref.extract_strided_metadata %heap : memref<f32> -> memref<f32>, index
  %other, %start = memref.extract_strided_metadata %argument
    : memref<f32> -> memref<f32>, index
  bufferization.dealloc (%base, %other : memref<f32>, memref<f32>) if (%true, %p)
  return
}

// OUTPUT:
func.func @bases(%arg0: f32, %arg1: memref<f32>, %arg2: i1) {
  %true = arith.constant true
  %alloc = memref.alloc() : memref<f32>
  memref.store %arg0, %alloc[] : memref<f32>
  %base_buffer, %offset = memref.extract_strided_metadata %arg1 : memref<f32> -> memref<f32>, index
  bufferization.dealloc (%alloc, %base_buffer : memref<f32>, memref<f32>) if (%true, %arg2)
  return
}

// -----
// pattern: dealloc-of-unused
//
// The allocation goes with its entry in the list.

func.func @unused(%other: memref<4xf32>, %p: i1) {
  %true = arith.constant true
  %unused = memref.alloc() : memref<4xf32>
  bufferization.dealloc (%unused, %other : memref<4xf32>, memref<4xf32>) if (%true, %p)
  return
}

// OUTPUT:
func.func @unused(%arg0: memref<4xf32>, %arg1: i1) {
  bufferization.dealloc (%arg0 : memref<4xf32>) if (%arg1)
  return
}

// -----
// pattern: dealloc-of-retained
// pass: --buffer-deallocation-simplification
//
// The buffer is retained, so its condition is the result. In the second op, another retained buffer may alias it too.

func.func @retained(%a: memref<4xf32>, %p: i1, %b: memref<4xf32>, %c: memref<4xf32>, %q: i1)
    -> (i1, i1) {
  %owned = bufferization.dealloc (%a : memref<4xf32>) if (%p) retain (%a : memref<4xf32>)
  %stays:2 = bufferization.dealloc (%b : memref<4xf32>) if (%q)
    retain (%b, %c : memref<4xf32>, memref<4xf32>)
  return %owned, %stays#1 : i1, i1
}

// OUTPUT:
func.func @retained(%arg0: memref<4xf32>, %arg1: i1, %arg2: memref<4xf32>, %arg3: memref<4xf32>, %arg4: i1) -> (i1, i1) {
  %0 = bufferization.dealloc retain (%arg0 : memref<4xf32>)
  %1 = arith.ori %0, %arg1 : i1
  %2:2 = bufferization.dealloc (%arg2 : memref<4xf32>) if (%arg4) retain (%arg2, %arg3 : memref<4xf32>, memref<4xf32>)
  return %1, %2#1 : i1, i1
}

// -----
// pattern: retain-unrelated
// pass: --buffer-deallocation-simplification
//
// A new allocation can't be the argument that is freed. Another argument can.

func.func @unrelated(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1)
    -> (memref<4xf32>, i1, i1) {
  %fresh = memref.alloc() : memref<4xf32>
  %owned:2 = bufferization.dealloc (%a : memref<4xf32>) if (%p)
    retain (%fresh, %b : memref<4xf32>, memref<4xf32>)
  return %fresh, %owned#0, %owned#1 : memref<4xf32>, i1, i1
}

// OUTPUT:
func.func @unrelated(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1) -> (memref<4xf32>, i1, i1) {
  %false = arith.constant false
  %alloc = memref.alloc() : memref<4xf32>
  %0 = bufferization.dealloc (%arg0 : memref<4xf32>) if (%arg2) retain (%arg1 : memref<4xf32>)
  return %alloc, %false, %0 : memref<4xf32>, i1, i1
}

// -----
// pattern: split-dealloc
// pass: --buffer-deallocation-simplification
//
// The new allocation needs no comparison with the arguments, which may be one buffer.

func.func @separate(%a: memref<4xf32>, %b: memref<4xf32>, %kept: memref<4xf32>, %p: i1,
                    %q: i1) -> i1 {
  %true = arith.constant true
  %fresh = memref.alloc() : memref<4xf32>
  %owned = bufferization.dealloc (%fresh, %a, %b : memref<4xf32>, memref<4xf32>,
    memref<4xf32>) if (%true, %p, %q) retain (%kept : memref<4xf32>)
  return %owned : i1
}

// OUTPUT:
func.func @separate(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: memref<4xf32>, %arg3: i1, %arg4: i1) -> i1 {
  %true = arith.constant true
  %alloc = memref.alloc() : memref<4xf32>
  %0 = bufferization.dealloc (%alloc : memref<4xf32>) if (%true) retain (%arg2 : memref<4xf32>)
  %1 = bufferization.dealloc (%arg0, %arg1 : memref<4xf32>, memref<4xf32>) if (%arg3, %arg4) retain (%arg2 : memref<4xf32>)
  %2 = arith.ori %1, %0 : i1
  return %2 : i1
}

// -----
// pattern: retain-owned
// pass: --buffer-deallocation-simplification
//
// Whatever the other buffer is, the retained one is owned.

func.func @certainly_owned(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1) -> i1 {
  %true = arith.constant true
  %owned = bufferization.dealloc (%a, %b : memref<4xf32>, memref<4xf32>) if (%true, %p)
    retain (%a : memref<4xf32>)
  return %owned : i1
}

// OUTPUT:
func.func @certainly_owned(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1) -> i1 {
  %true = arith.constant true
  %0 = bufferization.dealloc (%arg1 : memref<4xf32>) if (%arg2) retain (%arg0 : memref<4xf32>)
  return %true : i1
}

// -----
// pattern: lower-dealloc
// pass: --bufferization-lower-deallocations
//
// A single buffer needs only its condition. Otherwise addresses tell which buffers are the same.

func.func @single(%a: memref<4xf32>, %p: i1) {
  bufferization.dealloc (%a : memref<4xf32>) if (%p)
  return
}

func.func @pair(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1, %q: i1) {
  bufferization.dealloc (%a, %b : memref<4xf32>, memref<4xf32>) if (%p, %q)
  return
}

func.func @retaining(%a: memref<4xf32>, %kept: memref<4xf32>, %p: i1) -> i1 {
  %owned = bufferization.dealloc (%a : memref<4xf32>) if (%p) retain (%kept : memref<4xf32>)
  return %owned : i1
}

// OUTPUT:
func.func @single(%arg0: memref<4xf32>, %arg1: i1) {
  scf.if %arg1 {
    memref.dealloc %arg0 : memref<4xf32>
  }
  return
}
func.func @pair(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1, %arg3: i1) {
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4xf32> -> index
  %intptr_0 = memref.extract_aligned_pointer_as_index %arg1 : memref<4xf32> -> index
  scf.if %arg2 {
    memref.dealloc %arg0 : memref<4xf32>
  }
  %0 = arith.cmpi ne, %intptr_0, %intptr : index
  %true = arith.constant true
  %1 = arith.xori %arg2, %true : i1
  %2 = arith.ori %0, %1 : i1
  %3 = arith.andi %2, %arg3 : i1
  scf.if %3 {
    memref.dealloc %arg1 : memref<4xf32>
  }
  return
}
func.func @retaining(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1) -> i1 {
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4xf32> -> index
  %intptr_0 = memref.extract_aligned_pointer_as_index %arg1 : memref<4xf32> -> index
  %0 = arith.cmpi ne, %intptr, %intptr_0 : index
  %true = arith.constant true
  %1 = arith.xori %0, %true : i1
  %2 = arith.andi %1, %arg2 : i1
  %3 = arith.andi %0, %arg2 : i1
  scf.if %3 {
    memref.dealloc %arg0 : memref<4xf32>
  }
  return %2 : i1
}
