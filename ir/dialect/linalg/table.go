package linalg

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// In these tables each loop is a letter. An op lists its loops, outermost
// first, and then the indices of each operand; "-" is a scalar. Loops that
// don't index the output are reductions. In the first operand, a letter whose
// capital is also a loop slides a window: h stands for h·stride + H·dilation.

// The contractions. The first three may state other indexing maps, to transpose or broadcast an input.
var (
	Matmul            = adjustable("matmul", "The product of two matrices", "mnk: mk kn mn")
	BatchMatmul       = adjustable("batch_matmul", "A matrix product for each batch", "bmnk: bmk bkn bmn")
	BatchReduceMatmul = adjustable("batch_reduce_matmul", "The sum of a batch of matrix products", "bmnk: bmk bkn mn")

	Dot             = contraction("dot", "The inner product of two vectors", "k: k k -")
	Matvec          = contraction("matvec", "A matrix times a vector", "mk: mk k m")
	Vecmat          = contraction("vecmat", "A vector times a matrix", "nk: k kn n")
	BatchMatvec     = contraction("batch_matvec", "A matrix times a vector for each batch", "bmk: bmk bk bm")
	BatchVecmat     = contraction("batch_vecmat", "A vector times a matrix for each batch", "bnk: bk bkn bn")
	Mmt4D           = contraction("mmt4d", "A tiled matrix times the transpose of another", "mnkijl: mkil nkjl mnij")
	BatchMmt4D      = contraction("batch_mmt4d", "A linalg.mmt4d for each batch", "bmnkijl: bmkil bnkjl bmnij")
	QuantizedMatmul = contraction("quantized_matmul", "The product of two matrices less their zero points",
		"mnk: mk kn - - mn")
	QuantizedBatchMatmul = contraction("quantized_batch_matmul", "A linalg.quantized_matmul for each batch",
		"bmnk: bmk bkn - - bmn")
)

// The convolutions without batches, channels, strides or dilations.
var (
	Conv1D = contraction("conv_1d", "A convolution of a vector", "wW: w W w")
	Conv2D = contraction("conv_2d", "A convolution of a matrix", "hwHW: hw HW hw")
	Conv3D = contraction("conv_3d", "A convolution of a volume", "dhwDHW: dhw DHW dhw")
)

// Windowed lists the convolutions and poolings that have strides and dilations.
var Windowed = ir.Lazily(&ops, windowedOps)

func windowedOps() []*ir.OpDef {
	return []*ir.OpDef{
		convolution("conv_1d_nwc_wcf", "nwfWc: nwc Wcf nwf"),
		convolution("conv_1d_ncw_fcw", "nfwcW: ncw fcW nfw"),
		convolution("conv_2d_nhwc_hwcf", "nhwfHWc: nhwc HWcf nhwf"),
		convolution("conv_2d_nhwc_hwcf_q", "nhwfHWc: nhwc HWcf - - nhwf"),
		convolution("conv_2d_nhwc_fhwc", "nhwfHWc: nhwc fHWc nhwf"),
		convolution("conv_2d_nhwc_fhwc_q", "nhwfHWc: nhwc fHWc - - nhwf"),
		convolution("conv_2d_nchw_fchw", "nfhwcHW: nchw fcHW nfhw"),
		convolution("conv_2d_nchw_fchw_q", "nfhwcHW: nchw fcHW - - nfhw"),
		convolution("conv_2d_ngchw_fgchw", "ngfhwcHW: ngchw fgcHW ngfhw"),
		convolution("conv_2d_ngchw_gfchw", "ngfhwcHW: ngchw gfcHW ngfhw"),
		convolution("conv_2d_ngchw_gfchw_q", "ngfhwcHW: ngchw gfcHW - - ngfhw"),
		convolution("conv_2d_nhwgc_gfhwc", "nhwgfHWc: nhwgc gfHWc nhwgf"),
		convolution("conv_2d_nhwgc_gfhwc_q", "nhwgfHWc: nhwgc gfHWc - - nhwgf"),
		convolution("conv_3d_ndhwc_dhwcf", "ndhwfDHWc: ndhwc DHWcf ndhwf"),
		convolution("conv_3d_ndhwc_dhwcf_q", "ndhwfDHWc: ndhwc DHWcf - - ndhwf"),
		convolution("conv_3d_ncdhw_fcdhw", "nfdhwcDHW: ncdhw fcDHW nfdhw"),

		convolution("depthwise_conv_1d_nwc_wc", "nwcW: nwc Wc nwc"),
		convolution("depthwise_conv_1d_ncw_cw", "nwcW: ncw cW ncw"),
		convolution("depthwise_conv_1d_nwc_wcm", "nwcmW: nwc Wcm nwcm"),
		convolution("depthwise_conv_2d_nhwc_hwc", "nhwcHW: nhwc HWc nhwc"),
		convolution("depthwise_conv_2d_nhwc_hwc_q", "nhwcHW: nhwc HWc - - nhwc"),
		convolution("depthwise_conv_2d_nchw_chw", "nhwcHW: nchw cHW nchw"),
		convolution("depthwise_conv_2d_nhwc_hwcm", "nhwcmHW: nhwc HWcm nhwcm"),
		convolution("depthwise_conv_2d_nhwc_hwcm_q", "nhwcmHW: nhwc HWcm - - nhwcm"),
		convolution("depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc: ndhwc DHWc ndhwc"),
		convolution("depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc: ncdhw cDHW ncdhw"),
		convolution("depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc: ndhwc DHWcm ndhwcm"),

		pool("nwc_sum", "add", poolNWC),
		pool("nwc_max", "max_signed", poolNWC),
		pool("nwc_min", "min_signed", poolNWC),
		pool("nwc_max_unsigned", "max_unsigned", poolNWC),
		pool("nwc_min_unsigned", "min_unsigned", poolNWC),
		pool("ncw_sum", "add", poolNCW),
		pool("ncw_max", "max_signed", poolNCW),
		pool("nhwc_sum", "add", poolNHWC),
		pool("nhwc_max", "max_signed", poolNHWC),
		pool("nhwc_min", "min_signed", poolNHWC),
		pool("nhwc_max_unsigned", "max_unsigned", poolNHWC),
		pool("nhwc_min_unsigned", "min_unsigned", poolNHWC),
		pool("nchw_sum", "add", poolNCHW),
		pool("nchw_max", "max_signed", poolNCHW),
		pool("ndhwc_sum", "add", poolNDHWC),
		pool("ndhwc_max", "max_signed", poolNDHWC),
		pool("ndhwc_min", "min_signed", poolNDHWC),
	}
}

const (
	poolNWC   = "nwcW: nwc W nwc"
	poolNCW   = "ncwW: ncw W ncw"
	poolNHWC  = "nhwcHW: nhwc HW nhwc"
	poolNCHW  = "nchwHW: nchw HW nchw"
	poolNDHWC = "ndhwcDHW: ndhwc DHW ndhwc"
)

// The ops that only write. Without indices, an op has a loop for each dimension of its output.
var (
	Fill = named("fill", "Sets every element of the output to one value.", &kind{inputs: 1, formula: first})
	Copy = named("copy", "Copies the input to the output, and converts its elements if their type differs.",
		&kind{inputs: 1, formula: converted}, castAttr)
	FillRandom = named("fill_rng_2d", "Fills a matrix with pseudo-random numbers between two bounds, from a seed.",
		&kind{inputs: 3, indices: "ij: - - - ij", formula: random})
)

// Pointwise lists the ops that apply one function to each element, in the order of [ElementwiseKind].
var Pointwise = ir.Lazily(&ops, pointwiseOps)

func pointwiseOps() (defs []*ir.OpDef) {
	for _, function := range ElementwiseKind.Cases {
		if function == "max_unsigned" || function == "min_unsigned" {
			continue
		}
		name := strings.TrimSuffix(function, "_signed")
		defs = append(defs, named(name, "Applies '"+name+"' to the elements at each position.",
			&kind{inputs: arity(function), function: function, formula: applying(function)}))
	}
	return defs
}

func products(indices string) *kind {
	if strings.Contains(indices, "- -") {
		return &kind{inputs: 4, indices: indices, formula: quantizedMultiplyAdd}
	}
	return &kind{inputs: 2, indices: indices, formula: multiplyAdd}
}

func contraction(name, summary, indices string, attrs ...ir.AttrParam) *ir.OpDef {
	return named(name, summary+", added to the output.", products(indices), attrs...)
}

func adjustable(name, summary, indices string) *ir.OpDef {
	return contraction(name, summary, indices, optionalMaps, castAttr)
}

func convolution(name, indices string) *ir.OpDef {
	return named(name,
		"A convolution, added to the output. The name gives the order of the dimensions of image and filter.",
		products(indices), windowAttrs...)
}

func pool(name, function, indices string) *ir.OpDef {
	return named("pooling_"+name,
		"Combines each window of an image with the output. The second input only gives the window's shape.",
		&kind{inputs: 2, indices: indices, formula: pooling(function, strings.HasSuffix(name, "unsigned"))},
		windowAttrs...)
}
