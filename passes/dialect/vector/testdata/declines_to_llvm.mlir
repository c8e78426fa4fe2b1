// RUN: opt --convert-to-llvm

// A step of fixed size is no intrinsic.
func.func @step() -> vector<4xindex> {
  %0 = vector.step : vector<4xindex>
  return %0 : vector<4xindex>
}

// OUTPUT:
module {
  llvm.func @step() -> vector<4xi64> {
    %0 = vector.step : vector<4xindex>
    %1 = builtin.unrealized_conversion_cast %0 : vector<4xindex> to vector<4xi64>
    llvm.return %1 : vector<4xi64>
  }
}
