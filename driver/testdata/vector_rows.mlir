// RUN: asm

func.func @f(%x: f32) -> vector<5000x5000x8xf32> {
  %all = vector.broadcast %x : f32 to vector<5000x5000x8xf32>
  return %all : vector<5000x5000x8xf32>
}

// OUTPUT:
<stdin>:4:10: error: 'vector.broadcast' op uses vector<5000x5000x8xf32>, which has more than the limit of 65536 rows
  %all = vector.broadcast %x : f32 to vector<5000x5000x8xf32>
         ^
exit status 1
