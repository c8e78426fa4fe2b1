// RUN: opt --split-input-file --verify-diagnostics
// Dense and sparse constants that do not parse.

// expected-error @+1 {{needs a vector, tensor or memref type of static shape, not tensor<?xi8>}}
#a = dense<1> : tensor<?xi8>

// -----
// expected-error @+1 {{this dense<...> is never closed}}
#a = dense<[1, 2]

// -----
// expected-error @+1 {{expected a string of hexadecimal bytes that starts with 0x}}
#a = dense<"0102"> : tensor<2xi8>

// -----
// expected-error @+1 {{3 bytes are not 2 elements of type i8}}
#a = dense<"0x010203"> : tensor<2xi8>

// -----
// expected-error @+1 {{this item has the shape [1], but those before it have [2]}}
#a = dense<[[1, 2], [3]]> : tensor<2x2xi8>

// -----
// expected-error @+1 {{these elements have the shape [3], but the type is tensor<2xi8>}}
#a = dense<[1, 2, 3]> : tensor<2xi8>

// -----
// expected-error @+1 {{there are no elements here, but the type is tensor<2xi8>}}
#a = dense<> : tensor<2xi8>

// -----
// expected-error @+1 {{expected a string, but found '1'}}
#a = dense<1> : tensor<2x!llvm.ptr>

// -----
// expected-error @+1 {{indices of shape [1 3] can't index tensor<2x2xi8>}}
#a = sparse<[[0, 0, 0]], [1]> : tensor<2x2xi8>

// -----
// expected-error @+1 {{index #1 lies outside tensor<2x2xi8>}}
#a = sparse<[[0, 0], [0, 2]], [1, 1]> : tensor<2x2xi8>
