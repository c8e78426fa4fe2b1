// RUN: opt --split-input-file --verify-diagnostics --test-scf-parallel-loop-collapsing=collapsed-indices-1=0

// expected-error @+1 {{collapsed-indices-1 needs collapsed-indices-0}}
module {}
