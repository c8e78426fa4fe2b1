package cli

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir/syntax"
)

const twoFunctions = `func.func @f(%x: i8) -> i8 { return %x : i8 }
func.func @g(%x: i8) -> i8 { return %x : i8 }`

// expectError runs a command that must fail, and looks for a text in what it prints.
func expectError(t *testing.T, input, want string, args ...string) {
	t.Helper()
	var printed strings.Builder
	status := Run(t.Context(), driver.Standard(), args, strings.NewReader(input), &printed, &printed)
	if status != 1 || !strings.Contains(printed.String(), want) {
		t.Errorf("%.200q ended with status %d and printed:\n%s\nwant: %s", args, status, &printed, want)
	}
}

func TestBadCommandLines(t *testing.T) {
	for line, want := range map[string]string{
		"otp":                                     "unknown command 'otp'; did you mean 'opt'?",
		"opt a.mlir b.mlir":                       "expected one file, but got a.mlir and b.mlir",
		"opt --trace-rewrites=xml":                "expected text or json",
		"opt --mlir-debug-counter=folds=1":        "'folds=1' is not TAG-skip=N or TAG-count=N",
		"opt --mlir-print-ir-after=nothing":       "unknown pass 'nothing'",
		"opt --run-reproducer":                    "the input holds no reproducer's pipeline",
		"opt --pass-pipeline":                     "--pass-pipeline needs a pipeline",
		"opt -p any(cse)cse":                      "the brackets in 'any(cse)cse' do not match, or a ',' is missing after them",
		"opt -p " + nested(40):                    "the pipeline nests deeper than the limit of 32 levels",
		"opt --linalg-bufferize":                  "MLIR no longer has the pass 'linalg-bufferize'; use --one-shot-bufferize",
		"opt --canonicalize=region-simplify=some": "'some' is not one of",
		"asm --emit=exe":                          "expected one of asm, obj",
		"asm --target=vax":                        `unknown target "vax"`,
		"run --shared-libs=libblas.so":            "run loads no libraries",
		"translate":                               "name the translation: --mlir-to-llvmir",
		"check --args=1":                          "arguments need one function to call; name it with -e",
		"check --log=-":                           "<stdin> holds no dump of IR",
		"reduce --cse":                            "there is nothing to keep",
		"serve --public-url=example.org":          "expected a scheme and a host",
		"serve --log-format=xml":                  "the log's format must be text or json, not 'xml'",
	} {
		expectError(t, twoFunctions, want, strings.Fields(line)...)
	}
}

func nested(depth int) string {
	return strings.Repeat("any(", depth) + "cse" + strings.Repeat(")", depth)
}

func TestBadInputs(t *testing.T) {
	const cast = `func.func @f(%x: i8) -> f32 {
	  %y = builtin.unrealized_conversion_cast %x : i8 to f32
	  return %y : f32
	}`
	expectError(t, cast, "2:9: error: 'builtin.unrealized_conversion_cast' op is left, and no machine code can do it", "plan")
	expectError(t, `"toy.op"() : () -> ()`, "1:1: error: 'toy.op' op can't be lowered: no pass takes it toward the llvm dialect",
		"plan", "--allow-unregistered-dialect")
	expectError(t, "// expected"+"-error-re {{a{{(}}}}", "1:1: error: error parsing regexp", "opt", "--verify-diagnostics")
	expectError(t, "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n", "the log does not show the IR before it",
		"check", "--log=-")
}

func TestAFileThatIsTooLargeIsNotRead(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "huge.mlir"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(syntax.MaxSourceBytes + 1); err != nil { // a hole, which takes no space
		t.Fatal(err)
	}
	expectError(t, "", "huge.mlir is larger than the limit of 1024 MiB", "opt", file.Name())
}

func TestBadSettingsOfAServer(t *testing.T) {
	folder := t.TempDir()
	store := "--store=" + filepath.Join(folder, "links.db")
	expectError(t, "", "expected export, import, or delete with the ids of links", "links", store)
	if err := os.WriteFile(filepath.Join(folder, "links.db"), nil, 0o600); err != nil { // to SQLite, an empty database
		t.Fatal(err)
	}
	expectError(t, "", "abc: no such link", "links", store, "delete", "abc")

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	address := "--addr=" + taken.Addr().String()
	expectError(t, "", "choose another address with --addr", "serve", store, address)

	if err := os.WriteFile(filepath.Join(folder, "1-bad.md"), []byte("```mlir nonsense\n```\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectError(t, "", "error: "+folder+": ", "serve", store, address, "--lessons="+folder)

	t.Setenv("IRSCOPE_WORKERS", "many")
	expectError(t, "", "IRSCOPE_WORKERS: parse error", "serve", store, address)
}

func TestBadArgumentsOfACheck(t *testing.T) {
	const source = "func.func @f(%m: memref<2xi8>) { return }"
	for arguments, want := range map[string]string{
		"%arg0":                            "only an earlier memref argument of the type memref<2xi8> can be named here",
		"dense<1> : tensor<3xi8>":          "this is not a value for an argument of type memref<2xi8>",
		"dense<1> : tensor<2xi8> stride 2": "needs a type with a dynamic stride or offset",
	} {
		expectError(t, source, want, "check", "--args", arguments)
	}
}

func TestWhatCannotBeChecked(t *testing.T) {
	expectError(t, "func.func @f(%t: tuple<i8>) { return }", "takes a tuple<i8>, for which no value can be made up", "check", "--cse")
	expectError(t, "func.func private @f()", "the module has no such function with a body", "check", "--cse")
	const address = `func.func @f(%m: memref<2xi8>) -> index {
	  %p = memref.extract_aligned_pointer_as_index %m : memref<2xi8> -> index
	  return %p : index
	}`
	expectError(t, address, "has a result that depends on the addresses of its buffers", "check", "--cse")
}

func TestInstructionsThatTheTargetLacks(t *testing.T) {
	inFunction := func(op string) string {
		return `func.func @f(%v: vector<16xf32>, %w: vector<8xf32>, %mask: i16, %n: i32) {
		  %four = arith.constant 4 : i32
		  %eight = arith.constant 8 : i32
		  %unused = ` + op + `
		  llvm.call @keep(%unused) : (TYPE) -> ()
		  return
		}
		llvm.func @keep(TYPE)`
	}
	root := strings.ReplaceAll(inFunction("x86vector.avx.rsqrt %w : TYPE"), "TYPE", "vector<8xf32>")
	expectError(t, root, "needs the target x86-64", "asm", "--target=aarch64")
	round := func(places, mode string) string {
		op := "x86vector.avx512.mask.rndscale %v, " + places + ", %v, %mask, " + mode + " : TYPE"
		return strings.ReplaceAll(inFunction(op), "TYPE", "vector<16xf32>")
	}
	expectError(t, round("%four", "%four"), "needs the target x86-64-v4", "asm", "--target=x86-64-v3")
	expectError(t, round("%n", "%four"), "needs a constant for its binary places", "asm", "--target=x86-64-v4")
	expectError(t, round("%four", "%eight"), "needs the constant 4 for its rounding", "asm", "--target=x86-64-v4")
}
