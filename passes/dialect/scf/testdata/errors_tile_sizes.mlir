// RUN: opt --split-input-file --verify-diagnostics --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,0

// expected-error @+1 {{parallel-loop-tile-sizes must be positive, but is [4 0]}}
module {}
