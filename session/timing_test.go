package session

import (
	"testing"

	"github.com/irscope/irscope/session/api"
)

func TestOnlyADifferenceBeyondChanceIsASpeedup(t *testing.T) {
	timing := func(code string, best, median int64) api.Timing {
		return api.Timing{Code: code, Best: 1000 * best, Median: 1000 * median}
	}
	for name, test := range map[string]struct {
		a, b    api.Timing
		speedup float64
	}{
		"the same code":    {timing("a", 10, 10), timing("a", 90, 90), 0},
		"mostly the start": {timing("a", 1, 1), timing("b", 4, 4), 0},
		"runs that vary":   {timing("a", 20, 30), timing("b", 40, 45), 0},
		"a small share":    {timing("a", 900, 900), timing("b", 1000, 1000), 0},
		"faster":           {timing("a", 10, 11), timing("b", 40, 42), 4},
		"slower":           {timing("a", 40, 42), timing("b", 10, 11), 0.25},
	} {
		sameCode, speedup := compareTimings(test.a, test.b)
		if sameCode != (test.a.Code == test.b.Code) || speedup != test.speedup {
			t.Errorf("%s: %v, %v", name, sameCode, speedup)
		}
	}
}

func TestRunTellsTheSameCodeFromOther(t *testing.T) {
	const source = `func.func private @unused() { return }
func.func @main() { return }`
	for pipeline, isSame := range map[string]bool{"--cse": true, "--symbol-dce": false} {
		s := opened(t, api.Document{Source: source, Pipeline: pipeline})
		own, _ := s.run(t.Context(), api.RunQuery{})
		baseline, _ := s.run(t.Context(), api.RunQuery{Baseline: true, Against: own.Timing})
		isNative := own.Engine == "native"
		if baseline.Problem != "" || baseline.SameCode != (isSame && isNative) {
			t.Errorf("%s: %+v", pipeline, baseline)
		}
	}
}
