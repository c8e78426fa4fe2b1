package visual

import (
	"regexp"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
)

func formatted(source string) (string, error) {
	return Reformat(Job{Registry: driver.Standard(), Source: source, Doing: func(string) {}})
}

const wellFormatted = `// A heading.

#map = affine_map<(d0) -> (d0 + 1)>

// About f, not loc("x").
func.func @f(%c: i1, %n: index) { // its signature
  %m = memref.alloc() {note = "a // b"} : memref<4xf32> // expected-remark {{here}}
  cf.br ^loop(%n : index)

// Before a label.
^loop(%i: index): // after a label
  %next = affine.apply #map(%i)
  scf.if %c {
    // Nothing yet.
  } else { // the other side
    memref.dealloc %m : memref<4xf32>
    // Last in its region.
  } // closed
  cf.cond_br %c, ^loop(%next : index), ^bb0
^bb0:
  return
}
// The end.
`

func TestFormatChangesOnlyTheLayout(t *testing.T) {
	for _, want := range []string{wellFormatted, twoLoops, "module {\n  // Empty.\n}\n"} {
		untidy := regexp.MustCompile(`(?m)^ +`).ReplaceAllString(strings.ReplaceAll(want, " = ", "="), "")
		if got, err := formatted(untidy); got != want {
			t.Errorf("%v:\n%s", err, got)
		}
	}
}

func TestFormatKeepsTheCommentsOfLinesThatGo(t *testing.T) {
	got, err := formatted(`!t = i32 // an alias
func.func @f(%a: !t, // first
             %c: i1) { // second
  scf.if %c {
    scf.yield // implied
  }
  return
}`)
	if want := `// !t = i32 // an alias
func.func @f(%a: i32, %c: i1) { // first // second
  scf.if %c {
    // implied
  }
  return
}
`; got != want {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestFormatKeepsCommentsWithTheirAliases(t *testing.T) {
	got, err := formatted(`// About the first.
#twice = affine_map<(i) -> (i * 2)> // doubles
!silent = index
#next = affine_map<(i) // from
  -> (i + 1)> // to
// For later.
#unused = affine_map<(i) -> (i * 7)>
func.func @f(%i: !silent) {
  %j = affine.apply #next(%i)
  %k = affine.apply #twice(%j)
  %l = affine.apply affine_map<(i) -> (i * 3)>(%k)
  return
}`)
	want := `// About the first.
#map1 = affine_map<(d0) -> (d0 * 2)> // doubles
#map = affine_map<(d0) -> (d0 + 1)> // from // to
#map2 = affine_map<(d0) -> (d0 * 3)>
// For later.
// #unused = affine_map<(i) -> (i * 7)>
func.func @f(%i: index) {
  %j = affine.apply #map(%i)
  %k = affine.apply #map1(%j)
  %l = affine.apply #map2(%k)
  return
}
`
	if again, _ := formatted(got); got != want || again != want {
		t.Errorf("%v:\n%s\nand then:\n%s", err, got, again)
	}
}

func TestFormatRefuses(t *testing.T) {
	for source, message := range map[string]string{`module {} loc("here")`: "would drop", "module {": "mend the error"} {
		if _, err := formatted(source); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: %v", source, err)
		}
	}
}
