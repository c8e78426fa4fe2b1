// RUN: opt --scf-for-loop-specialization --remarks-filter=. --verify-diagnostics

func.func @deep(%lower: index, %upper: index, %step: index) {
  // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
  scf.for %i0 = %lower to %upper step %step {
    // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
    scf.for %i1 = %lower to %upper step %step {
      // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
      scf.for %i2 = %lower to %upper step %step {
        // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
        scf.for %i3 = %lower to %upper step %step {
          // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
          scf.for %i4 = %lower to %upper step %step {
            // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
            scf.for %i5 = %lower to %upper step %step {
              // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
              scf.for %i6 = %lower to %upper step %step {
                // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
                scf.for %i7 = %lower to %upper step %step {
                  // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
                  scf.for %i8 = %lower to %upper step %step {
                    // expected-remark @+1 {{can't specialize: an upper bound is not an affine.min with a constant}}
                    scf.for %i9 = %lower to %upper step %step {
                      // expected-remark @+1 {{can't specialize: it is nested more than 10 deep, and the code would double at each level}}
                      scf.for %i10 = %lower to %upper step %step {
                      }
                    }
                  }
                }
              }
            }
          }
        }
      }
    }
  }
  return
}
