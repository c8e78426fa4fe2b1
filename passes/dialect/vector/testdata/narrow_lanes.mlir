// RUN: run

// Vectors of numbers that do not fill their bytes see the same elements as scalar accesses do.

func.func @i1(%values: vector<4xi32>, %lanes: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.trunci %values : vector<4xi32> to vector<4xi1>
  %zero = arith.constant 0 : i1
  %zeros = arith.constant dense<0> : vector<4xi1>
  %m = memref.alloca() : memref<2x4xi1>
  linalg.fill ins(%zero : i1) outs(%m : memref<2x4xi1>)
  vector.store %v, %m[%c0, %c0] : memref<2x4xi1>, vector<4xi1>
  vector.compressstore %m[%c1, %c1], %lanes, %v : memref<2x4xi1>, vector<4xi1>, vector<4xi1>
  %row = vector.maskedload %m[%c0, %c0], %lanes, %zeros : memref<2x4xi1>, vector<4xi1>, vector<4xi1> into vector<4xi1>
  %whole = vector.type_cast %m : memref<2x4xi1> to memref<vector<2x4xi1>>
  %both = memref.load %whole[] : memref<vector<2x4xi1>>
  %second = vector.extract %both[1] : vector<4xi1> from vector<2x4xi1>
  %element = memref.load %m[%c1, %c1] : memref<2x4xi1>
  %mixed = vector.insert %element, %row[1] : i1 into vector<4xi1>
  %a = arith.extui %mixed : vector<4xi1> to vector<4xi32>
  %b = arith.extui %second : vector<4xi1> to vector<4xi32>
  vector.print %a : vector<4xi32>
  vector.print %b : vector<4xi32>
  return
}

func.func @i7(%values: vector<4xi32>, %lanes: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.trunci %values : vector<4xi32> to vector<4xi7>
  %zero = arith.constant 0 : i7
  %zeros = arith.constant dense<0> : vector<4xi7>
  %m = memref.alloca() : memref<2x4xi7>
  linalg.fill ins(%zero : i7) outs(%m : memref<2x4xi7>)
  vector.store %v, %m[%c0, %c0] : memref<2x4xi7>, vector<4xi7>
  vector.compressstore %m[%c1, %c1], %lanes, %v : memref<2x4xi7>, vector<4xi1>, vector<4xi7>
  %row = vector.maskedload %m[%c0, %c0], %lanes, %zeros : memref<2x4xi7>, vector<4xi1>, vector<4xi7> into vector<4xi7>
  %whole = vector.type_cast %m : memref<2x4xi7> to memref<vector<2x4xi7>>
  %both = memref.load %whole[] : memref<vector<2x4xi7>>
  %second = vector.extract %both[1] : vector<4xi7> from vector<2x4xi7>
  %element = memref.load %m[%c1, %c1] : memref<2x4xi7>
  %mixed = vector.insert %element, %row[1] : i7 into vector<4xi7>
  %a = arith.extui %mixed : vector<4xi7> to vector<4xi32>
  %b = arith.extui %second : vector<4xi7> to vector<4xi32>
  vector.print %a : vector<4xi32>
  vector.print %b : vector<4xi32>
  return
}

func.func @i24(%values: vector<4xi32>, %lanes: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.trunci %values : vector<4xi32> to vector<4xi24>
  %zero = arith.constant 0 : i24
  %zeros = arith.constant dense<0> : vector<4xi24>
  %m = memref.alloca() : memref<2x4xi24>
  linalg.fill ins(%zero : i24) outs(%m : memref<2x4xi24>)
  vector.store %v, %m[%c0, %c0] : memref<2x4xi24>, vector<4xi24>
  vector.compressstore %m[%c1, %c1], %lanes, %v : memref<2x4xi24>, vector<4xi1>, vector<4xi24>
  %row = vector.maskedload %m[%c0, %c0], %lanes, %zeros : memref<2x4xi24>, vector<4xi1>, vector<4xi24> into vector<4xi24>
  %whole = vector.type_cast %m : memref<2x4xi24> to memref<vector<2x4xi24>>
  %both = memref.load %whole[] : memref<vector<2x4xi24>>
  %second = vector.extract %both[1] : vector<4xi24> from vector<2x4xi24>
  %element = memref.load %m[%c1, %c1] : memref<2x4xi24>
  %mixed = vector.insert %element, %row[1] : i24 into vector<4xi24>
  %a = arith.extui %mixed : vector<4xi24> to vector<4xi32>
  %b = arith.extui %second : vector<4xi24> to vector<4xi32>
  vector.print %a : vector<4xi32>
  vector.print %b : vector<4xi32>
  return
}

func.func @i65(%values: vector<4xi32>, %lanes: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.extui %values : vector<4xi32> to vector<4xi65>
  %zero = arith.constant 0 : i65
  %zeros = arith.constant dense<0> : vector<4xi65>
  %m = memref.alloca() : memref<2x4xi65>
  linalg.fill ins(%zero : i65) outs(%m : memref<2x4xi65>)
  vector.store %v, %m[%c0, %c0] : memref<2x4xi65>, vector<4xi65>
  vector.compressstore %m[%c1, %c1], %lanes, %v : memref<2x4xi65>, vector<4xi1>, vector<4xi65>
  %row = vector.maskedload %m[%c0, %c0], %lanes, %zeros : memref<2x4xi65>, vector<4xi1>, vector<4xi65> into vector<4xi65>
  %whole = vector.type_cast %m : memref<2x4xi65> to memref<vector<2x4xi65>>
  %both = memref.load %whole[] : memref<vector<2x4xi65>>
  %second = vector.extract %both[1] : vector<4xi65> from vector<2x4xi65>
  %element = memref.load %m[%c1, %c1] : memref<2x4xi65>
  %mixed = vector.insert %element, %row[1] : i65 into vector<4xi65>
  %a = arith.trunci %mixed : vector<4xi65> to vector<4xi32>
  %b = arith.trunci %second : vector<4xi65> to vector<4xi32>
  vector.print %a : vector<4xi32>
  vector.print %b : vector<4xi32>
  return
}

func.func @main() {
  %values = arith.constant dense<[101, 102, 103, 105]> : vector<4xi32>
  %lanes = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  call @i1(%values, %lanes) : (vector<4xi32>, vector<4xi1>) -> ()
  call @i7(%values, %lanes) : (vector<4xi32>, vector<4xi1>) -> ()
  call @i24(%values, %lanes) : (vector<4xi32>, vector<4xi1>) -> ()
  call @i65(%values, %lanes) : (vector<4xi32>, vector<4xi1>) -> ()
  return
}

// OUTPUT:
( 1, 1, 1, 1 )
( 0, 1, 1, 1 )
( 101, 101, 103, 105 )
( 0, 101, 103, 105 )
( 101, 101, 103, 105 )
( 0, 101, 103, 105 )
( 101, 101, 103, 105 )
( 0, 101, 103, 105 )
