// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A locality is not negative.
func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{needs a locality from 0 to 3, but has -1}}
  memref.prefetch %m[%i], read, locality<-1>, data : memref<4xf32>
  return
}
// -----
// Any element can be assigned.
func.func @f(%x: f32, %m: memref<4xf32>, %i: index) {
  %0 = memref.atomic_rmw assign %x, %m[%i] : (f32, memref<4xf32>) -> f32
  return
}
// -----
// The stride of a dimension of size 1 is free.
func.func @f(%m: memref<1x4xf32, strided<[8, 1]>>, %n: memref<?x4xf32, strided<[8, 1]>>) {
  %0 = memref.cast %m : memref<1x4xf32, strided<[8, 1]>> to memref<?x4xf32, strided<[4, 1]>>
  %1 = memref.cast %n : memref<?x4xf32, strided<[8, 1]>> to memref<1x4xf32, strided<[4, 1]>>
  return
}
// -----
// A cast keeps a known offset.
func.func @f(%m: memref<4xf32, strided<[1], offset: 1>>) {
  // expected-error @below {{can't cast memref<4xf32, strided<[1], offset: 1>> to memref<4xf32,}}
  %0 = memref.cast %m : memref<4xf32, strided<[1], offset: 1>> to memref<4xf32, strided<[1], offset: 2>>
  return
}
// -----
// A cast does not give strides to another layout.
func.func @f(%m: memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>) {
  // expected-error @below {{can't cast memref<4xf32, affine_map<(d0) -> (d0 mod 2)>> to memref<4xf32,}}
  %0 = memref.cast %m : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<4xf32, strided<[?], offset: ?>>
  return
}
// -----
// Nor does it take them away.
func.func @f(%m: memref<4xf32, strided<[?], offset: ?>>) {
  // expected-error @below {{can't cast memref<4xf32, strided<[?], offset: ?>> to memref<4xf32,}}
  %0 = memref.cast %m : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, affine_map<(i) -> (i mod 2)>>
  return
}
// -----
// An initial value has the buffer's elements.
// expected-error @below {{needs elements of the shape and type of memref<2xf32>, but has dense<1> :}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>}> : () -> ()
// -----
// An initial value is no scalar.
// expected-error @below {{needs elements of the shape and type of memref<2xf32>, but has}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = 1.0 : f32}> : () -> ()
// -----
// A permutation has the rank of the buffer.
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{needs a permutation of the 2 dimensions of memref<2x3xf32>, but has (d0)}}
  %0 = memref.transpose %m (i) -> (i) : memref<2x3xf32> to memref<2x3xf32>
  return
}
// -----
// A subview has the strides that it steps by.
func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{has the wrong layout in its result memref<4xf32, strided<[1]>>: this slice}}
  %0 = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[1]>>
  return
}
// -----
// A subview has the offset that it starts at.
func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{has the wrong layout in its result memref<4xf32, strided<[1], offset: 1>>:}}
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 1>>
  return
}
// -----
// A subview does not start at the end.
func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @below {{has a slice that leaves dimension 0 of memref<8xf32>}}
  %0 = memref.subview %m[8] [%n] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: 8>>
  return
}
// -----
// A subview does not run backwards past the start.
func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{has a slice that leaves dimension 0 of memref<8xf32>}}
  %0 = memref.subview %m[1] [4] [-1] : memref<8xf32> to memref<4xf32, strided<[-1], offset: 1>>
  return
}
// -----
// A dimension of size 1 does not keep its neighbours apart.
func.func @f(%m: memref<1x4xf32, strided<[8, 1]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<1x4xf32, strided<[8, 1]>> into memref<4xf32, strided<[1]>>
  return
}
// -----
// No group is empty.
func.func @f(%m: memref<2x2xf32>) {
  // expected-error @below {{needs groups that list the dimensions of memref<2x2xf32> once each and in}}
  %0 = memref.collapse_shape %m [[0, 1], []] : memref<2x2xf32> into memref<4x1xf32>
  return
}
// -----
// A reshape needs a source without a layout.
func.func @f(%m: memref<4xf32, strided<[2]>>, %shape: memref<1xindex>) {
  // expected-error @below {{needs buffers without a layout, but has memref<4xf32, strided<[2]>> and}}
  %0 = memref.reshape %m(%shape) : (memref<4xf32, strided<[2]>>, memref<1xindex>) -> memref<4xf32>
  return
}
