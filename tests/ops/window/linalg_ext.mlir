// Stages of iree_linalg_ext.fft. From bit-reversed order, they give NumPy's transform of 1 2 3 5.

// input: 4xf32=1 3 2 5
// input: 4xf32=0
// gives: 4xf32=11 -2 -3 -2
// gives: 4xf32=0 3 0 -3
func.func @stages(%real: tensor<4xf32>, %imag: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %cosines = arith.constant dense<[1.0, 0.0]> : tensor<2xf32>
  %sines = arith.constant dense<[0.0, -1.0]> : tensor<2xf32>
  %0:2 = iree_linalg_ext.fft ins(%one : index) outs(%real, %imag : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  %1:2 = iree_linalg_ext.fft ins(%two, %cosines, %sines : index, tensor<2xf32>, tensor<2xf32>) outs(%0#0, %0#1 : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return %1#0, %1#1 : tensor<4xf32>, tensor<4xf32>
}

// input: 4xf32=4 -2 7 -3
// input: 4xf32=0
// gives: 4xf32=11 -2 -3 -2
// gives: 4xf32=0 3 0 -3
func.func @own_roots(%real: tensor<4xf32>, %imag: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %two = arith.constant 2 : index
  %0:2 = iree_linalg_ext.fft ins(%two : index) outs(%real, %imag : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return %0#0, %0#1 : tensor<4xf32>, tensor<4xf32>
}
