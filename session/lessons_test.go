package session

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

// An answer changes the solution of an exercise.
type answer func(*api.Document)

func withPasses(pipeline string) answer { return func(d *api.Document) { d.Pipeline = pipeline } }

func thenPasses(pipeline string) answer {
	return func(d *api.Document) { d.Pipeline += " " + pipeline }
}

func withPattern(pattern string) answer {
	return func(d *api.Document) { d.Pipeline, d.Patterns = "--apply-patterns", "Pattern P => "+pattern+";" }
}

// edited replaces texts of the source, given as pairs of old and new.
func edited(pairs ...string) answer {
	return func(d *api.Document) {
		for pair := range slices.Chunk(pairs, 2) {
			if !strings.Contains(d.Source, pair[0]) {
				panic("the solution has no " + pair[0])
			}
			d.Source = strings.ReplaceAll(d.Source, pair[0], pair[1])
		}
	}
}

func both(first, second answer) answer {
	return func(d *api.Document) {
		first(d)
		second(d)
	}
}

const (
	vectorize = "--affine-super-vectorize=virtual-vector-size="
	carry     = "--convert-linalg-to-affine-loops --affine-carry-accumulators "
	fma       = "math.fma %x, %y, %sum"
)

const namedDecoy = "func.func @vfmadd() { return }\n"

const fusedDecoy = "func.func @decoy(%x: f32) -> f32 {\n%r = math.fma %x, %x, %x : f32\nreturn %r : f32\n}\n"

var unfused = edited("%next = "+fma, "%xy = arith.mulf %x, %y : f32\n%next = arith.addf %sum, %xy")

var asRow = edited("[3, 1] [1, 1]", "[1, 3] [1, 1]", "strided<[3]>", "strided<[1]>")

// answers are those to each built-in exercise. The wrong ones all compile.
var answers = map[string]struct{ right, wrong []answer }{
	"ssa": {
		right: []answer{
			edited("%product, %i", "%i, %product", "%next", "%n"),
			edited("%total = scf.for %i = %one", "%two = arith.constant 2 : i32\n%total = scf.for %i = %two"),
			withPasses("--convert-scf-to-cf"),
		},
		wrong: []answer{
			edited("return %total", "%c = arith.constant 120 : i32\nreturn %c"),
			edited("muli", "addi", "vector.print %r", "%c = arith.constant 120 : i32\nvector.print %c"),
			edited("%total = scf.for %i = %one to %end", "%six = arith.constant 6 : i32\n%total = scf.for %i = %one to %six"),
			edited("muli", "addi", "constant 6", "constant 16", "%one)", "%zero)", "%total =", "%zero = arith.constant 0 : i32\n%total ="),
			edited("@total", "@other"),
		},
	},
	"dialects": {
		right: []answer{thenPasses("--canonicalize"), thenPasses("--convert-to-llvm"), edited("%zero", "%nought")},
		wrong: []answer{
			withPasses("--lower-affine"), withPasses("--convert-scf-to-cf"), withPasses("--symbol-privatize --symbol-dce"),
			withPasses("--affine-loop-unroll=unroll-factor=-1 --lower-affine"), edited("to 8", "to 4"),
		},
	},
	"folding": {
		right: []answer{withPasses("--canonicalize --cse --canonicalize"), thenPasses("--convert-to-llvm")},
		wrong: []answer{
			withPasses("--cse"), withPasses("--convert-arith-to-llvm"), edited("%x, %y", "%x, %x"),
			both(withPattern(`replace op<arith.xori> with op<arith.constant> {value = attr<"1 : i32">}`), thenPasses("--canonicalize")),
		},
	},
	"hoisting": {
		right: []answer{
			withPasses("--sccp --loop-invariant-code-motion"), thenPasses("--convert-scf-to-cf"),
			thenPasses("--convert-scf-to-cf --convert-to-llvm"), edited("%part", "%quarter"),
		},
		wrong: []answer{
			withPasses("--convert-scf-to-cf"), withPasses("--convert-arith-to-llvm"), withPasses("--scf-for-to-while"),
			withPasses("--loop-invariant-code-motion --canonicalize"), withPasses("--symbol-privatize --symbol-dce"),
			withPattern("replace op<arith.divsi>(a: Value, b: Value) with a"),
		},
	},
	"memrefs": {
		right: []answer{
			edited("%row", "%column"),
			edited("memref<3xi32, strided<[3]>>", "memref<3x1xi32, strided<[3, 1]>>",
				"%x = memref.load %row[%i]", "%c0 = arith.constant 0 : index\n%x = memref.load %row[%i, %c0]"),
		},
		wrong: []answer{
			both(asRow, edited("[1, 2, 3]", "[1, 2, 7]")),
			both(asRow, edited("return %x", "%c = arith.constant 7 : i32\nreturn %c")),
			edited("%x = memref.load %row[%i]", "%c2 = arith.constant 2 : index\n%x = memref.load %row[%c2]"),
			edited("%x = memref.load %row[%i] : !line", "%c0 = arith.constant 0 : index\n%x = memref.load %t[%i, %c0] : !table"),
			edited("%t[0, 0]", "%t[0, 1]", "strided<[3]>", "strided<[3], offset: 1>"),
		},
	},
	"dependences": {
		right: []answer{edited("%i", "%k"), edited("0 to 16", "16 to 32", "%m[%i]", "%m[%i - 16]", "%i + 16", "%i")},
		wrong: []answer{
			edited("to 16", "to 15"), edited("to 16", "to 17"), edited("+ 16", "+ 32"), withPasses(""),
			edited("affine.store %x,", "%y = arith.addf %x, %x : f32\naffine.store %y,"),
		},
	},
	"tiling": {
		right: []answer{thenPasses("--canonicalize"), thenPasses("--lower-affine --convert-scf-to-cf --convert-to-llvm")},
		wrong: []answer{
			withPasses("--affine-loop-fusion"), withPasses("--affine-scalrep"), withPasses("--lower-affine --finalize-memref-to-llvm"),
			withPasses("--affine-loop-fusion --promote-buffers-to-stack"), edited("1024", "512"),
		},
	},
	"tensors": {
		right: []answer{edited("%old", "%was"), withPasses("# in place\n--one-shot-bufferize='bufferize-function-boundaries'")},
		wrong: []answer{
			edited("tensor.extract %t[%i] : !row", "arith.constant 3 : i32"),
			edited("insert %x into", "insert %old into"),
			edited("return %u, %old", "return %t, %old"),
			withPasses(""),
		},
	},
	"vectors": {
		right: []answer{thenPasses("--canonicalize"), thenPasses("--lower-affine")},
		wrong: []answer{withPasses(vectorize + "8"), withPasses(vectorize + "3"), withPasses(""), edited("addf", "mulf")},
	},
	"conversion": {
		right: []answer{
			withPasses("--convert-to-llvm --reconcile-unrealized-casts"),
			withPasses("--finalize-memref-to-llvm --convert-func-to-llvm --convert-arith-to-llvm --reconcile-unrealized-casts"),
		},
		wrong: []answer{
			withPasses(""), withPasses("--finalize-memref-to-llvm --reconcile-unrealized-casts"),
			withPasses("--convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts --finalize-memref-to-llvm"),
			edited("constant 1", "constant 0"),
		},
	},
	"patterns": {
		right: []answer{withPattern("replace op<arith.xori>(op<arith.xori>(x: Value, key: Value), key) with x")},
		wrong: []answer{
			withPattern("replace op<arith.xori>(op<arith.xori>(a: Value, b: Value), b) with b"),
			withPattern("replace op<arith.xori>(op<arith.xori>(a: Value, b: Value), a) with b"),
			withPattern("replace op<arith.xori>(op<arith.xori>(a: Value, b: Value), b) with op<arith.ori>(a, a)" +
				"; Pattern Q => replace op<arith.xori>(a: Value, b: Value) with op<arith.ori>(a, b)"),
			withPasses("--canonicalize"),
		},
	},
	"registers": {
		right: []answer{
			edited(fma, "math.fma %y, %x, %sum"), edited(fma+" : f32", "llvm.intr.fma(%x, %y, %sum) : (f32, f32, f32) -> f32"),
			edited("%next = "+fma, "%xy = arith.mulf %x, %y fastmath<contract> : f32\n%next = arith.addf %sum, %xy fastmath<contract>"),
		},
		wrong: []answer{
			edited(fma, "math.fma %x, %sum, %y"), edited(fma, "math.fma %x, %x, %x"), edited(fma, "arith.mulf %x, %y"),
			edited("return %next", "%twice = math.fma %x, %y, %next : f32\nreturn %twice"),
			both(unfused, edited("func.func @step", namedDecoy+"func.func @step")),
			both(unfused, edited("func.func @step", namedDecoy+"func.func @step", "%xy =", "call @vfmadd() : () -> ()\n%xy =")),
			both(unfused, edited("func.func @step", fusedDecoy+"func.func @step")),
		},
	},
	"matmul": {
		right: []answer{thenPasses("--lower-affine")},
		wrong: []answer{withPasses(carry + vectorize + "32"), withPasses("--convert-linalg-to-affine-loops " + vectorize + "64")},
	},
}

func unmetGoals(t *testing.T, document api.Document, exercise *api.Exercise) []api.Mark {
	t.Helper()
	marks, err := opened(t, document).grade(t.Context(), *exercise)
	if err != nil || !marks[0].Met {
		t.Errorf("%v, %v\n%s\n%s", marks, err, document.Pipeline, document.Source)
	}
	return slices.DeleteFunc(marks, func(mark api.Mark) bool { return mark.Met })
}

func formatted(t *testing.T, document api.Document) api.Document {
	var err error
	document.Source, err = opened(t, document).reformat(t.Context(), api.Nothing{})
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestExercisesTellRightAnswersFromWrongOnes(t *testing.T) {
	lessons, err := web.ReadLessons(web.BuiltInLessons())
	if err != nil {
		t.Fatal(err)
	}
	for _, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			part, known := lesson.Parts[len(lesson.Parts)-2], answers[lesson.Name]
			if len(known.right) == 0 || len(known.wrong) == 0 {
				t.Fatal("the exercise needs right and wrong answers")
			}
			if unmet := unmetGoals(t, formatted(t, *part.Solution), part.Example.Exercise); len(unmet) > 0 {
				t.Errorf("after Format, the solution misses %v", unmet)
			}
			for _, mark := range unmetGoals(t, part.Example.Document, part.Example.Exercise) {
				if strings.HasPrefix(mark.Goal, "It still") || strings.Contains(mark.Goal, "are the same") {
					t.Errorf("the untouched exercise misses %q", mark.Goal)
				}
			}
			for i, change := range slices.Concat(known.right, known.wrong) {
				document := *part.Solution
				change(&document)
				unmet := unmetGoals(t, document, part.Example.Exercise)
				if isRight := i < len(known.right); isRight != (len(unmet) == 0) {
					t.Errorf("answer %d misses %v:\n%s\n%s", i, unmet, document.Pipeline, document.Source)
				}
			}
		})
	}
}

func exerciseWith(goals string) (web.Part, error) {
	lessons, err := web.ReadLessons(fstest.MapFS{"a.md": {Data: []byte("# A\n\n```live\n" + goals + `

!byte = i8
func.func @f(%a: !byte) -> (i8, i8) {
  %one = arith.muli %a, %a : i8
  %twin = arith.muli %a, %a : i8
  return %one, %twin : i8, i8
}` + "\n```\n")}})
	return lessons[0].Parts[0], err
}

func TestGoalsOnTextSurviveFormatButNotRenaming(t *testing.T) {
	part, _ := exerciseWith("// keep: source\n// want: %one = arith.muli\n// avoid: %twin => No twin")
	merged, renamed := formatted(t, part.Example.Document), part.Example.Document
	withPasses("--cse")(&merged)
	edited("%twin", "%other")(&renamed)
	if unmet := unmetGoals(t, merged, part.Example.Exercise); len(unmet) > 0 {
		t.Errorf("the right answer misses %v", unmet)
	}
	if unmet := unmetGoals(t, renamed, part.Example.Exercise); len(unmet) != 1 || !strings.Contains(unmet[0].Goal, "as it was given") {
		t.Errorf("renaming misses %v", unmet)
	}
}

func TestFaultyGoalsAreExplained(t *testing.T) {
	for goal, want := range map[string]string{
		"wish: x":                  `line 3: "// wish: x" is not a setting`,
		"lacks: arith.mull":        `line 3: "// lacks: arith.mull" is no description of an op: the arith dialect has no op 'arith.mull'`,
		"has: my.op in scf.fro":    "has no op 'scf.fro'",
		"has: addi":                "'addi' is not like 'arith.addi'",
		"lacks: arith.addi in":     "'' is not like",
		"has: arith.addi giving":   "needs a type",
		"has: loop with 8":         "is not like 'with 8 lanes'",
		"solution":                 "right after its exercise",
		"computes: @missing":       "the exercise's own @missing could not run",
		"computes: @f\n\nnonsense": "the exercise's own source is faulty",
	} {
		part, err := exerciseWith("// " + goal)
		if err == nil {
			_, err = opened(t, api.Document{}).grade(t.Context(), *part.Example.Exercise)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", goal, err)
		}
	}
}
