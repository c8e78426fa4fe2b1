// RUN: opt --canonicalize=enable-patterns=none

// The way back must take the results in their order.
func.func @unrealized_conversion_cast(%x: i64) -> i64 {
  %0, %1 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %2 = builtin.unrealized_conversion_cast %1, %0 : i32, i32 to i64
  return %2 : i64
}

// A cast may have no input.
func.func @unrealized_conversion_cast_2() -> i64 {
  %0 = builtin.unrealized_conversion_cast to i64
  return %0 : i64
}

// OUTPUT:
module {
  func.func @unrealized_conversion_cast(%arg0: i64) -> i64 {
    %0:2 = builtin.unrealized_conversion_cast %arg0 : i64 to i32, i32
    %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
    return %1 : i64
  }
  func.func @unrealized_conversion_cast_2() -> i64 {
    %0 = builtin.unrealized_conversion_cast to i64
    return %0 : i64
  }
}
