// RUN: opt --split-input-file --verify-diagnostics --convert-scf-to-cf

func.func @within_one_block(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{as the 'affine.for' around it allows only one block: lower that first}}
    scf.if %c {
    }
  }
  return
}

// -----
func.func @on_tensors(%c: i1, %t: tensor<4xf32>) {
  scf.if %c {
    // expected-error @+1 {{while it works on tensors: bufferize it first}}
    %0 = scf.forall (%i) in (4) shared_outs(%shared = %t) -> (tensor<4xf32>) {
    }
  }
  return
}
