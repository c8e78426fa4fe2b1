package session

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/session/api"
)

func TestEachLineOfAnOpSelectsIt(t *testing.T) {
	lines := [][2]string{
		{"func.func @f(%t: tensor<f32>,", "func.func"},
		{"    %c: i1) -> tensor<f32> {", "func.func"},
		{"  // a comment with a {", ""},
		{"  %r = linalg.generic {", "linalg.generic"},
		{"      indexing_maps = [affine_map<() -> ()>], iterator_types = []", "linalg.generic"},
		{"    } outs(%t : tensor<f32>) {", "linalg.generic"},
		{"  ^bb0(%x: f32):", "linalg.generic"},
		{"    %y =", "arith.addf"},
		{"      arith.addf %x,", "arith.addf"},
		{"      %x : f32", "arith.addf"},
		{"    linalg.yield %y : f32", "linalg.yield"},
		{"  } -> tensor<f32>", "linalg.generic"},
		{"", ""},
		{"  cf.br ^exit", "cf.br"},
		{"^exit:", "func.func"},
		{"  return %r : tensor<f32>", "func.return"},
		{"}", "func.func"},
		{"#unused = affine_map<(i) -> (i)>", ""},
	}
	var source strings.Builder
	for _, line := range lines {
		source.WriteString(line[0] + "\n")
	}
	s := New(Host{Registry: driver.Standard()}, api.Document{Source: source.String(), Manual: true})
	defer s.Close()
	for i, line := range lines {
		lineage, err := s.trace(t.Context(), api.TraceQuery{Line: i + 1})
		if err != nil || lineage.Anchor.Name != line[1] {
			t.Errorf("%q selects %q, not %q (%v)", line[0], lineage.Anchor.Name, line[1], err)
		}
	}
}
