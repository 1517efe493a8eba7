package model

import "testing"

func TestTurnoverLaws(t *testing.T) {
	for _, c := range []struct {
		lawCase
		regime Regime
	}{
		{lawCase{&ExtraEdges{2, 1, 0}, Options{}, 2.5, pmf{2: 0.428571, 3: 0.190476, 10: 0.0132192}}, PowerLaw},
		{lawCase{&ExtraEdges{3, 0, 0.5}, Options{}, 3.5, pmf{0: 0.00398603, 1: 0.0199301, 2: 0.0896856, 3: 0.368707, 10: 0.0148856}}, PowerLaw},
		{lawCase{&ExtraEdges{2, 1, 1}, Options{}, 3, pmf{0: 0.0685282, 1: 0.137056, 2: 0.342641, 3: 0.155672, 10: 0.0102437}}, PowerLaw},
		{lawCase{&ExtraEdges{2, 1, 2}, Options{}, none, pmf{0: 0.346362, 1: 0.173181, 2: 0.216476, 3: 0.100320, 10: 0.00517734}}, StretchedExponential},
		{lawCase{&ExtraEdges{2, 1, 2.5}, Options{Multi: true}, none, pmf{0: 0.617627, 1: 0.123525, 2: 0.123525, 3: 0.0568587, 10: 0.00193538}}, Exponential},
		{lawCase{&ExtraEdges{2.5, 0.5, 0.5}, Options{Directed: true}, 3.5, nil}, PowerLaw},
		{lawCase{&ExtraEdges{2.5, 0.5, 0.5}, Options{}, 3, nil}, PowerLaw},
	} {
		c.test(t)
		if got := theoryOf(t, c.model, c.opt).Regime; got != c.regime {
			t.Errorf("%v: the regime is %q, want %q", c.model, got, c.regime)
		}
	}
}

func TestTailBeyondTheTable(t *testing.T) {
	got, want := (&ExtraEdges{2, 1, 1e-12}).Law(Options{}), (&ExtraEdges{2, 1, 0}).Law(Options{})
	for _, k := range []int{2000, 3000, 1e7} {
		near(t, "the ratio to the law without removal", got.CCDF(k)/want.CCDF(k), 1, 1e-6)
	}
}

func TestNodeRemovalLaws(t *testing.T) {
	for _, c := range []lawCase{
		{&NodeRemoval{3, 0.5, 0}, Options{}, 5, pmf{0: 0.0343247, 1: 0.0686493, 3: 0.326084, 10: 0.0107977}},
		{&NodeRemoval{3, 1, 0}, Options{Nodes: 300_000}, none, pmf{0: 0.123742, 1: 0.123742, 3: 0.268108, 10: 0.00619021}},
		{&NodeRemoval{3, 0, 0}, Options{Multi: true}, 3, pmf{3: 0.4}},
	} {
		c.test(t)
	}
}

func TestHistoryKeepsRemovals(t *testing.T) {
	for _, m := range []Model{&ExtraEdges{2, 1, 1.5}, &NodeRemoval{3, 0.5, 0}} {
		plain, timed := grown(t, m, Options{Nodes: 2000}), grown(t, m, Options{Nodes: 2000, Times: true})
		made, removed := len(timed.History.Events()), len(timed.History.Removals())
		if removed < 1500 || made-removed != plain.Graph.Edges() || timed.Graph.Edges() != plain.Graph.Edges() {
			t.Errorf("%v: %d made less %d removed leaves %d, want %d", m, made, removed, timed.Graph.Edges(), plain.Graph.Edges())
		}
	}
}
