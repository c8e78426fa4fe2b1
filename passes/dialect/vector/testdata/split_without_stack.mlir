// RUN: opt --pass-pipeline=builtin.module(vector-split-transfers,convert-vector-to-scf)

// Outside a function there is no stack for a scratch buffer.
%n = arith.constant 3 : index
%pad = arith.constant 0.0 : f32
%m = memref.alloc(%n, %n) : memref<?x?xf32>
%0 = vector.transfer_read %m[%n, %n], %pad : memref<?x?xf32>, vector<2x4xf32>
vector.transfer_write %0, %m[%n, %n] : vector<2x4xf32>, memref<?x?xf32>

// OUTPUT:
module {
  %c3 = arith.constant 3 : index
  %cst = arith.constant 0.000000e+00 : f32
  %alloc = memref.alloc(%c3, %c3) : memref<?x?xf32>
  %0 = vector.transfer_read %alloc[%c3, %c3], %cst : memref<?x?xf32>, vector<2x4xf32>
  vector.transfer_write %0, %alloc[%c3, %c3] : vector<2x4xf32>, memref<?x?xf32>
}
