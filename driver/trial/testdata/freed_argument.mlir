// RUN: check --one-shot-bufferize
// The source is at fault, though only bufferization makes that show.
func.func @drop(%t: tensor<3xf16>) {
  bufferization.dealloc_tensor %t : tensor<3xf16>
  return
}
// OUTPUT:
input: could not run, because 'bufferization.dealloc_tensor' op frees an argument, which belongs to the caller (line 4)
one-shot-bufferize: could not run, because 'bufferization.dealloc_tensor' op frees an argument, which belongs to the caller (line 4)
irscope check: error: 2 steps could not be checked
exit status 1
