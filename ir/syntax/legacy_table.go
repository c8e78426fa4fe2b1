package syntax

import (
	"fmt"
	"regexp"
	"strings"
)

// renamedOps lists, by their present dialect, the ops that MLIR 13 to 21 knew by other
// names. An entry is old=new, or one word if only the dialect changed. The old
// standard dialect's names may have the prefix "std.", or none.
var renamedOps = [...]struct{ dialect, names string }{
	{"func", "func builtin.func=func std.return=return std.call=call std.call_indirect=call_indirect"},
	{"cf", "br cond_br switch assert"},
	{"arith", `constant addi subi muli addf subf mulf divf remf negf cmpi cmpf select index_cast bitcast trunci
		sitofp uitofp fptosi fptoui maxsi maxui minsi minui and=andi or=ori xor=xori sexti=extsi zexti=extui
		fpext=extf fptrunc=truncf divi_signed=divsi divi_unsigned=divui remi_signed=remsi remi_unsigned=remui
		ceildivi_signed=ceildivsi floordivi_signed=floordivsi shift_left=shli shift_right_signed=shrsi
		shift_right_unsigned=shrui maxf=maximumf minf=minimumf arith.maxf=maximumf arith.minf=minimumf`},
	{"math", "absf copysign exp log sqrt rsqrt tanh sin cos powf ceilf=ceil floorf=floor fmaf=fma math.abs=absf"},
	{"memref", `alloc alloca dealloc load store dim rank subview view prefetch dma_start dma_wait assume_alignment
		atomic_rmw generic_atomic_rmw atomic_yield memref_cast=cast memref_reinterpret_cast=reinterpret_cast
		global_memref=global get_global_memref=get_global
		linalg.expand_shape=expand_shape linalg.collapse_shape=collapse_shape`},
	{"tensor", `extract_element=extract tensor_cast=cast tensor_from_elements=from_elements subtensor=extract_slice
		subtensor_insert=insert_slice linalg.init_tensor=empty linalg.pad_tensor=pad
		linalg.tensor_expand_shape=expand_shape linalg.tensor_collapse_shape=collapse_shape
		scf.foreach_thread.parallel_insert_slice=parallel_insert_slice`},
	{"bufferization", `memref.clone=clone memref.tensor_load=to_tensor tensor_load=to_tensor
		memref.buffer_cast=to_buffer tensor_to_memref=to_buffer bufferization.to_memref=to_buffer`},
	{"linalg", "tensor.pack=pack tensor.unpack=unpack"},
	{"scf", "scf.foreach_thread=forall scf.foreach_thread.perform_concurrently=forall.in_parallel"},
	{"vector", "splat=broadcast vector.splat=broadcast"},
	{"llvm", "llvm.mlir.null=mlir.zero"},
}

// A respelling brings one form up to date, in a line whose op has its present name.
type respelling struct {
	old *regexp.Regexp
	// now returns the new text, given the old and then its groups.
	now func(m []string) string
}

func respellings() []respelling {
	rule := func(old, template string) respelling {
		pattern := regexp.MustCompile(old)
		return respelling{pattern, func(m []string) string { return pattern.ReplaceAllString(m[0], template) }}
	}
	computed := func(old string, now func(m []string) string) respelling {
		return respelling{regexp.MustCompile(old), now}
	}
	const (
		value  = `(%[\w$.#-]+)`
		shape  = `((?:(?:\d+|\?|\*)x)*)`
		end    = `\s*$`
		memref = `(memref<` + shape + `(\w+)(?:,.*)?>)`
	)
	return []respelling{
		rule(`^(![\w$.]+ = )type `, `$1`),
		rule(`offset\s*:\s*([\d?]+),\s*strides\s*:\s*(\[[^\]]*\])`, `strided<$2, offset: $1>`),
		rule(`arith\.constant @`, `func.constant @`),
		rule(`memref\.(dim|rank)( [^:]*: tensor<)`, `tensor.$1$2`),
		rule(`linalg\.(fill|copy)\(`+value+`, `+value+`\) : (\w+(?:<[^>]*>)?), (\w+<[^>]*>)`,
			`linalg.$1 ins($2 : $4) outs($3 : $5)`),
		rule(`(bufferization\.to_tensor [^:]*: )`+memref+end, `$1$2 to tensor<$3$4>`),
		rule(`(bufferization\.to_buffer [^:]*: )`+memref+end, `${1}tensor<$3$4> to $2`),
		rule(`memref\.tensor_store `+value+`, `+value+` : `+memref,
			`bufferization.materialize_in_destination $1 in writable $2 : (tensor<$4$5>, $3) -> ()`),
		rule(`vector\.broadcast `+value+` : (tensor<.*)`, `tensor.splat $1 : $2`),
		rule(`(vector\.broadcast [^:]*: )(vector<`+shape+`(\w+)>)`+end, `$1$4 to $2`),
		rule(`scf\.reduce ?\(`+value+`\)\s*: (.*\S)\s*\{$`, `scf.reduce($1 : $2) {`),
		rule(`(vector\.reduction )"(\w+)"`, `$1<$2>`),
		rule(`((?:reduction |#vector\.kind)<m(?:ax|in))f>`, `${1}imumf>`),
		rule(`vector\.extractelement `+value+`\[`+value+` : index\] : (vector<\d+x(\w+)>)`,
			`vector.extract $1[$2] : $4 from $3`),
		rule(`vector\.insertelement ([^\[]*)\[`+value+` : index\] : (vector<\d+x(\w+)>)`,
			`vector.insert $1[$2] : $4 into $3`),
		computed(`tensor\.empty ?\[([^\]]*)\]`, func(m []string) string {
			return "tensor.empty(" + strings.Join(regexp.MustCompile(value).FindAllString(m[1], -1), ", ") + ")"
		}),
		computed(`(vector\.extract [^\[]*\[([^\]]+)\] : )(vector<`+shape+`(\w+)>)`+end, func(m []string) string {
			dims := strings.SplitAfter(m[4], "x")
			extracted := m[5]
			if left := strings.Join(dims[min(strings.Count(m[2], ",")+1, len(dims)):], ""); left != "" {
				extracted = "vector<" + left + m[5] + ">"
			}
			return m[1] + extracted + " from " + m[3]
		}),
		computed(`(\.expand_shape %\S+ \[[^:o]*\]) (: .* into \w+<((?:\d+x)+)[a-z])`, func(m []string) string {
			return m[1] + " output_shape [" + strings.ReplaceAll(strings.TrimSuffix(m[3], "x"), "x", ", ") + "] " + m[2]
		}),
		computed(`linalg\.matmul_transpose_([ab])\b`, func(m []string) string {
			operands := map[string][2]string{"a": {"k, m", "k, n"}, "b": {"m, k", "n, k"}}[m[1]]
			const from = "affine_map<(m, n, k) -> ("
			return fmt.Sprintf("linalg.matmul indexing_maps = [%[1]s%[2]s)>, %[1]s%[3]s)>, %[1]sm, n)>]",
				from, operands[0], operands[1])
		}),
	}
}

// absentDialects are those of MLIR's dialects that a registry may lack.
const absentDialects = `acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu irdl mesh ml_program mpi nvgpu
	nvvm omp pdl_interp polynomial ptr quant rocdl shape shard smt sparse_tensor spirv
	spv tosa wasmssa x86vector xegpu xevm`
