// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%x: i32) {
  // expected-error @+1 {{vector of i32}}
  %0 = arm_neon.intr.smmla %x, %x, %x : i32 to i32
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @+1 {{64-bit vector}}
  %0 = arm_neon.intr.smull %x, %x : index to i128
  return
}

// -----

func.func @f(%x: vector<2xi32>, %bytes: vector<8xi8>) {
  // expected-error @+1 {{that fills its register}}
  %0 = "arm_neon.intr.smmla"(%x, %bytes, %bytes) : (vector<2xi32>, vector<8xi8>, vector<8xi8>) -> vector<2xi32>
  return
}
