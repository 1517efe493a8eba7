package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/tail"
)

// An estimator returns an interval from a fresh sample of the given size.
type estimator func(n int, seed uint64) (low, high float64)

func (s *study) plainAlpha(draw sampler) estimator {
	return func(n int, seed uint64) (float64, float64) {
		alpha := must(tail.Analyze(s.ctx, draw(n, seed), tail.Options{Only: []string{"intervals"}, Seed: seed})).Intervals.Alpha
		return alpha.Low, alpha.High
	}
}

func (s *study) offsetExponent(draw sampler) estimator {
	return func(n int, seed uint64) (float64, float64) {
		exponent := must(tail.Analyze(s.ctx, draw(n, seed), tail.Options{Only: []string{"scale_free"}})).Shape.ExponentInterval
		return exponent.Low, exponent.High
	}
}

func (s *study) growthExponent(m model.Model, directed bool) estimator {
	return func(n int, seed uint64) (float64, float64) {
		exponent := must(fit.Degrees(s.ctx, s.grow(m, model.Options{Nodes: n, Seed: seed}, directed), seed+1)).Exponent
		return exponent.Low, exponent.High
	}
}

func (s *study) kernelPower(m model.Model) estimator {
	return func(n int, seed uint64) (float64, float64) {
		g := s.grow(m, model.Options{Nodes: n, Seed: seed}, false)
		models := must(fit.Snapshot(s.ctx, g, fit.Options{DegreesOnly: true, Seed: seed + 1})).Models
		gamma := models[slices.IndexFunc(models, func(m fit.ModelFit) bool { return m.Name == "nonlinear" })].Degrees.Parameters["gamma"]
		return gamma.Low, gamma.High
	}
}

// intervals counts how often the 95% intervals that rest on degrees alone cover the truth.
func (s *study) intervals() {
	nodes, runs := cmp.Or(s.nodes, 10000), cmp.Or(s.runs, 200)
	ba, price := &model.BarabasiAlbert{Links: 3}, &model.Price{Links: 3, Offset: 1.5}
	header(fmt.Sprintf("Coverage of 95%% intervals at n = %d", nodes), "Estimate", "Truth", "Covered")
	for i, c := range []struct {
		estimate, source string
		truth            float64
		interval         estimator
	}{
		{"Plain alpha", "Discrete power law, 2.5", 2.5, s.plainAlpha(zeta(2.5))},
		{"Exponent with an offset", "Continuous power law, 2.5", 2.5, s.offsetExponent(pareto(2.5))},
		{"Exponent with an offset", "Discrete power law, 2.5", 2.5, s.offsetExponent(zeta(2.5))},
		{"Exponent with an offset", "Price, 2.5", 2.5, s.offsetExponent(s.degreesOf(price))},
		{"Exponent with an offset", "Barabási–Albert, 3", 3, s.offsetExponent(s.degreesOf(ba))},
		{"Growth-law exponent", "Price, 2.5", 2.5, s.growthExponent(price, true)},
		{"Growth-law exponent", "Barabási–Albert, 3", 3, s.growthExponent(ba, false)},
		{"Growth-law exponent", "Hybrid with half its links uniform, 5", 5, s.growthExponent(&model.Hybrid{Links: 3, UniformShare: 0.5}, false)},
		{"γ of the non-linear law", "Kernel k^0.6", 0.6, s.kernelPower(&model.Nonlinear{Links: 3, Gamma: 0.6})},
	} {
		r, covered := s.root.At(uint64(100+i)), tally{}
		for range runs {
			low, high := c.interval(nodes, r.Uint64())
			covered.add(low <= c.truth && c.truth <= high)
		}
		row(c.estimate, c.source, covered.String())
	}
}
