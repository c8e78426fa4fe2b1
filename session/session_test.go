package session

import (
	"cmp"
	"fmt"
	"sync"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/graph"
	"github.com/irscope/irscope/web"
)

// The page asks about finished steps while later ones are still being made. This is for the race detector too.
func TestQuestionsOverlapTheCompilation(t *testing.T) {
	s, ctx := New(Host{Registry: driver.Standard()}, web.Examples()[0].Document), t.Context()
	defer s.Close()
	errorOf := func(_ any, err error) error { return err }
	questions := []func(step int) error{
		func(int) error { return errorOf(s.compile(ctx, api.Nothing{}, func([]*visual.Step) {})) },
		func(step int) error { return errorOf(s.show(ctx, api.Pane{Step: step, Diff: true, Exact: true})) },
		func(step int) error { return errorOf(s.show(ctx, api.Pane{Step: step, Diff: true, Rewrite: 1})) },
		func(step int) error { return errorOf(s.trace(ctx, api.TraceQuery{Op: visual.Op(step)})) },
		func(step int) error {
			return errorOf(s.draw(ctx, api.GraphQuery{Step: step, Options: graph.Options{Kind: "data"}}))
		},
	}
	var group sync.WaitGroup
	for i := range 2 * len(questions) {
		group.Go(func() {
			if err := questions[i/2](1 + i%2); err != nil {
				t.Errorf("question %d: %v", i/2, err)
			}
		})
	}
	group.Wait()
}

func TestSenselessQuestionsAreRefused(t *testing.T) {
	s := New(Host{Registry: driver.Standard()}, web.Examples()[0].Document)
	defer s.Close()
	for _, pane := range []api.Pane{
		{Step: -1}, {Step: 1 << 62}, {Step: 1, Rewrite: 1 << 30}, {Overlay: "none"}, {Diff: true, Base: new(-5)},
		{Diff: true, Against: new("--nonsense")},
	} {
		if _, err := s.show(t.Context(), pane); err == nil {
			t.Errorf("%+v was shown", pane)
		}
	}
	rows, err := s.rows(t.Context(), api.RowsQuery{Ranges: []visual.Range{{-9, 2}, {1 << 62, 1 << 62}, {5, 1}}})
	if len(rows) != 2 || err != nil {
		t.Errorf("%d rows, %v", len(rows), err)
	}
}

func TestTheSampleOfAStepRunsItsSchedule(t *testing.T) {
	catalog, err := Catalog(driver.Standard())
	if err != nil {
		t.Fatal(err)
	}
	for op, want := range map[string]string{"transform.structured.tile_using_for": "--transform-interpreter", "memref.load": ""} {
		if got := catalog.Samples[api.SampleKey("op", op)].Document.Pipeline; got != want {
			t.Errorf("%s opens with %q, want %q", op, got, want)
		}
	}
}

// Names and lineage are kept by op id, and scenes come from a second run, so all depend on how passes number ops.
func TestEveryStepOfEverySampleParsesAndReplays(t *testing.T) {
	registry, documents := driver.Standard(), []api.Document{}
	catalog, err := Catalog(registry)
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range catalog.Samples {
		documents = append(documents, sample.Document)
	}
	for _, example := range web.Examples() {
		documents = append(documents, example.Document)
	}
	for _, document := range documents {
		s := New(Host{Registry: registry}, document)
		err := s.timeline.Each(t.Context(), func(step *visual.Step) {
			if !step.IsIR() || !step.Changed {
				return
			}
			again := s.job
			again.Source = step.After.String()
			_, unreadable := again.Read(nil)
			if err := cmp.Or(unreadable, s.compilation.WithScene(t.Context(), step.Index, checkNumbers)); err != nil {
				t.Errorf("%s, after %s: %v", document.Pipeline, step.Name, err)
			}
		})
		s.Close()
		if err != nil {
			t.Fatal(err)
		}
	}
}

func checkNumbers(scene *visual.Scene) error {
	seen := map[visual.Op]bool{0: true}
	for op := range scene.Module.Walk() {
		if !op.IsImplied() && seen[scene.Number(op)] {
			return fmt.Errorf("%s has no number of its own", op.Name())
		}
		seen[scene.Number(op)] = true
	}
	return nil
}
