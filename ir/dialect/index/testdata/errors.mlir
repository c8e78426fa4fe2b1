// RUN: opt --split-input-file --verify-diagnostics

func.func @cast_without_index(%x: i32) {
  // expected-error @+1 {{must have index on exactly one side, but casts i32 to i64}}
  %0 = index.casts %x : i32 to i64
  return
}
