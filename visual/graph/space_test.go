package graph

import (
	"fmt"
	"slices"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/visual"
)

func spaceAfter(t *testing.T, source, pipeline string) *space {
	t.Helper()
	job := visual.Job{Registry: driver.Standard(), Source: source, Pipeline: pipeline, Manual: true, Doing: func(string) {}}
	module, err := job.Module(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	s, err := spaceOf(module.Body().First().Body().First())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const sweep = `func.func @sweep(%%m: memref<?x?xf32>) {
  affine.for %%i = 1 to %d {
    affine.for %%j = 0 to 3 {
      %%x = affine.load %%m[%s] : memref<?x?xf32>
      affine.store %%x, %%m[%%i, %%j] : memref<?x?xf32>
    }
  }
  return
}`

func TestTripsKeepTheirPlaces(t *testing.T) {
	byRows := []place{{1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}
	for pipeline, order := range map[string][]place{
		"":                                    byRows,
		"--affine-parallelize":                byRows,
		"--affine-loop-interchange=order=1,0": {{1, 0}, {2, 0}, {1, 1}, {2, 1}, {1, 2}, {2, 2}},
		"--affine-loop-tile=tile-size=2":      {{1, 0}, {1, 1}, {2, 0}, {2, 1}, {1, 2}, {2, 2}},
	} {
		s := spaceAfter(t, fmt.Sprintf(sweep, 3, "%i - 1, %j"), pipeline)
		down := []arrow{{place{1, 0}, place{2, 0}, true}, {place{1, 1}, place{2, 1}, true},
			{place{1, 2}, place{2, 2}, true}}
		if !slices.Equal(s.order, order) || !slices.Equal(s.arrows, down) {
			t.Errorf("after %q the order is %v, and the arrows are %v", pipeline, s.order, s.arrows)
		}
	}
}

func TestLargeSpacesAreCropped(t *testing.T) {
	s := spaceAfter(t, fmt.Sprintf(sweep, 100, "%i, %j + 1"), "")
	if !s.cropped || len(s.order) != 3*side || len(s.arrows) != 2*side ||
		s.arrows[0] != (arrow{place{1, 0}, place{1, 1}, false}) {
		t.Errorf("got %+v", s)
	}
}

func TestATripIsOneDotWhateverItStores(t *testing.T) {
	s := spaceAfter(t, `func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
      affine.store %x, %b[%i + 1, %j + 1] : memref<8x8xf32>
    }
  }
  return
}`, "")
	if len(s.order) != 16 || s.arrows != nil || s.merged || s.cropped {
		t.Errorf("got %+v", s)
	}
}

func TestCarriedValuesAreArrows(t *testing.T) {
	const sums = `func.func @f(%%m: memref<2x2xf32>, %%zero: f32) {
  affine.for %%i = 0 to 2 iter_args(%%total = %%zero) -> f32 {
    %%row = affine.for %%j = 0 to 2 iter_args(%%sum = %s) -> f32 {
      %%x = affine.load %%m[%%i, %%j] : memref<2x2xf32>
      %%next = arith.addf %%sum, %%x : f32
      affine.yield %s : f32
    }
    affine.yield %%row : f32
  }
  return
}`
	first, second := arrow{place{0, 0}, place{0, 1}, true}, arrow{place{1, 0}, place{1, 1}, true}
	for _, test := range []struct {
		start, yielded string
		want           []arrow
	}{
		{"%zero", "%next", []arrow{first, second}},
		{"%total", "%next", []arrow{first, {place{0, 1}, place{1, 0}, true}, second}},
		{"%total", "%sum", nil}, // no trip changes it
	} {
		if s := spaceAfter(t, fmt.Sprintf(sums, test.start, test.yielded), ""); !slices.Equal(s.arrows, test.want) {
			t.Errorf("from %s, yielding %s: %v", test.start, test.yielded, s.arrows)
		}
	}
}
