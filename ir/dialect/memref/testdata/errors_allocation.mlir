// RUN: opt --split-input-file --verify-diagnostics
// expected-error @+1 {{must stand in a function or another op that frees stack buffers}}
%0 = memref.alloca() : memref<4xf32>

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 symbol for its layout, but has 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a power of two}}
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{needs buffers without a layout}}
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{can't change the memory space}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{can't change the element type from f32 to i32}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 1 size, one for each ?}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

// expected-error @+1 {{of static shape}}
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @+1 {{needs elements of the shape and type of memref<4xf32>}}
"memref.global"() <{sym_name = "g", type = memref<4xf32>, initial_value = dense<1.0> : tensor<2xf32>}> : () -> ()

// -----

// expected-error @+1 {{needs elements of the shape and type of memref<4xf32>}}
"memref.global"() <{sym_name = "g", type = memref<4xf32>, initial_value = [1.0]}> : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{refers to @missing, but no memref.global has that name}}
  %0 = memref.get_global @missing : memref<4xf32>
  return
}

// -----

memref.global @g : memref<8xf32>

func.func @f() {
  // expected-error @+1 {{has the type memref<4xf32>, but @g is memref<8xf32>}}
  %0 = memref.get_global @g : memref<4xf32>
  return
}
