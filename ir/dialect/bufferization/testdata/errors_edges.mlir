// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// An access is named by a string.
// expected-error @below {{needs 'bufferization.access' to be "none", "read", "write" or "read-write"}}
func.func private @f(tensor<4xf32> {bufferization.access = 1})
// -----
// These are valid attributes of arguments.
func.func @f(%a: tensor<4xf32>
    {bufferization.writable = true, bufferization.access = "read", bufferization.buffer_layout = affine_map<(i) -> (i)>}) {
  return
}
// -----
// A layout may be given by strides.
func.func @f(%a: tensor<4xf32> {bufferization.buffer_layout = strided<[2]>}) {
  return
}
