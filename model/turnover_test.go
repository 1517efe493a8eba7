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
