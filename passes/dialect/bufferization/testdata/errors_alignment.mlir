// RUN: opt --one-shot-bufferize=buffer-alignment=48 --split-input-file --verify-diagnostics
// expected-error @+1 {{can't get buffers with the alignment 48, which is not a power of two}}
module {
}
