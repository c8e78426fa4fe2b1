// RUN: check --steps 100000
// Billions of rows of no columns cost nothing here, and hours as loops, so no such input is made up.
func.func @fill(%x: i8, %rows: index, %columns: index) -> tensor<?x?xi8> {
  %0 = tensor.splat %x[%rows, %columns] : tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
// OUTPUT:
