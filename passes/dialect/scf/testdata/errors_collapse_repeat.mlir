// RUN: opt --split-input-file --verify-diagnostics --test-scf-parallel-loop-collapsing=collapsed-indices-0=0,0

// expected-error @+1 {{must list each dimension from 0 on once}}
module {}
