// RUN: opt --split-input-file --verify-diagnostics
// Types that do not parse.

// expected-error @+1 {{an integer type has at most 16777215 bits}}
!t = i16777216

// -----
// expected-error @+1 {{expected a size}}
!t = vector<[x]xf32>

// -----
// expected-error @+1 {{this size does not fit in 64 bits}}
!t = tensor<9223372036854775808xf32>

// -----
// expected-error @+1 {{expected 'x' after the size}}
!t = tensor<4 f32>

// -----
// expected-error @+1 {{tensor<2xf32> can't be the element type of a vector}}
!t = vector<4xtensor<2xf32>>

// -----
// expected-error @+1 {{index can't be the element type of a complex}}
!t = complex<index>

// -----
// expected-error @+1 {{a vector's dimensions must be positive}}
!t = vector<0xf32>

// -----
// expected-error @+1 {{the memory space must come last}}
!t = memref<4xf32, 1, strided<[1]>>

// -----
// expected-error @+1 {{[1] is neither a layout nor a memory space}}
!t = memref<4xf32, [1]>

// -----
// expected-error @+1 {{an unranked memref can't have a layout}}
!t = memref<*xf32, strided<[1]>>

// -----
// expected-error @+1 {{this layout is for rank 1, but the memref has rank 2}}
!t = memref<4x4xf32, strided<[1]>>

// -----
// expected-error @+1 {{expected ',' or '>', but found 'i8'}}
!t = tuple<i8 i8>

// -----
// expected-error @+1 {{expected '->', but found 'i8'}}
!t = (i8) i8

// -----
// expected-error @+1 {{the llvm dialect has no !llvm.nothing}}
!t = !llvm.nothing

// -----
// expected-error @+1 {{the dialect 'toy' is not registered}}
!t = !toy.grid

// -----
// expected-error @+1 {{expected a name after '!'}}
!t = !
