package model

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/accrete/accrete/graph"
)

func TestLocalLaws(t *testing.T) {
	for _, c := range []lawCase{
		{&Copying{3, 0.8}, Options{}, 2.25, pmf{0: 0.625, 1: 0.15625, 2: 0.0683594, 10: 0.00430542}},
		{&Copying{2.5, 0.5}, Options{Multi: true}, 3, nil},
		{&Copying{3, 0}, Options{}, none, pmf{0: 0.25}},
		{&KrapivskyRedner{1, 1}, Options{}, 2, pmf{0: 0.5, 1: 0.166667, 2: 0.0833333}},
		{&KrapivskyRedner{1, 0.5}, Options{}, 3, pmf{0: 0.5, 1: 0.2, 10: 0.00549451}},
		{&Friends{4, 2, 1, 1}, Options{}, 4, pmf{0: 0.2, 1: 0.15, 2: 0.114706, 10: 0.0215810}},
		{&Friends{10, 5, 0.5, 0.5}, Options{Nodes: 20_000}, 4, nil},
		{&Friends{2, 4, 1, 1}, Options{Nodes: 20_000}, 2.5, nil},
		{&Friends{2, 0, 1, 1}, Options{}, none, pmf{0: 1.0 / 3}},
	} {
		c.test(t)
	}
}

func TestGivenLinksAreFollowed(t *testing.T) {
	links := make([]uint32, 5000)
	for u := range links {
		links[u] = []uint32{0, 1, 2, 3, 5, 40}[u*u%7%6]
	}
	links[100], links[200] = 40, 500
	for _, m := range All() {
		if !m.Declare().Takes.Has(TakesLinks) {
			continue
		}
		for _, directed := range []bool{false, true} {
			if nonlinear, ok := m.(*Nonlinear); ok && directed {
				nonlinear.Offset = 1
			}
			g, made := grown(t, m, Options{Links: links, Directed: directed}).Graph, make([]uint32, len(links))
			for from := range edgesOf(g) {
				made[from]++
			}
			for u, want := range links {
				if made[u] != min(want, uint32(u)) {
					t.Fatalf("%s: node %d made %d links, want %d", m.Declare().Name, u, made[u], want)
				}
			}
		}
	}
}

// Copying and Price share a law, but only copying repeats pairs of references.
func TestSharedReferences(t *testing.T) {
	shared := func(m Model) (perNode float64) {
		g, seen := grown(t, m, Options{Nodes: 20_000}).Graph, map[edge]float64{}
		for u := range uint32(g.Nodes()) {
			for i, v := range g.Out().Of(u) {
				for _, w := range g.Out().Of(u)[:i] {
					perNode += seen[edge{v, w}] / float64(g.Nodes())
					seen[edge{v, w}]++
				}
			}
		}
		return perNode
	}
	near(t, "shared pairs under copying", shared(&Copying{3, 0.5}), 1.65, 0.3)
	near(t, "shared pairs under Price", shared(&Price{Links: 3, Offset: 3}), 0.1, 0.07)
}

func TestCopiedEdgesAndOutDegrees(t *testing.T) {
	full := &KrapivskyRedner{1, 1}
	near(t, "edges at 1000", theoryOf(t, full, Options{Nodes: 1000}).Value("edges"), 6485.47, 0.01)
	near(t, "edges at 10", theoryOf(t, full, Options{Nodes: 10}).Value("edges"), 19.2897, 1e-4)
	mean := 0.0
	for seed := range uint64(4000) {
		mean += float64(len(edgeList(t, full, Options{Nodes: 10, Seed: seed}))) / 4000
	}
	near(t, "mean edges at 10", mean, 19.2897, 0.3)

	partial, want := &KrapivskyRedner{0.7, 0.5}, 0.0
	for n := 1.0; n < 5000; n++ {
		want = want*(1+0.5/n) + 0.7
	}
	near(t, "edges by the recurrence", theoryOf(t, partial, Options{Nodes: 5000}).Value("edges"), want, 1e-7)

	outDegrees := func(m Model, n int) func(int) float64 {
		curves := theoryOf(t, m, Options{Nodes: n}).Curves
		return curves[slices.IndexFunc(curves, func(c Curve) bool { return c.Name == "out_degree" })].PMF
	}
	half := &KrapivskyRedner{1, 0.5}
	degrees := observed(grown(t, half, Options{Nodes: 100_000}).Graph.Degrees(graph.Out))
	for k, want := range map[int][2]float64{1: {0.282897, 0.288788}, 2: {0.323165, 0.463994}, 3: {0.199427, 0.208524}} {
		near(t, "the out-degree under full copying", outDegrees(full, 10)(k), want[0], 1e-6)
		near(t, "the out-degree under partial copying", outDegrees(half, 10)(k), want[1], 1e-6)
		near(t, "the simulated out-degree", degrees.PMF(k), want[1], 0.015)
	}
}

// closure measures an acyclic network by the definitions: the share of paths
// i→j→l with i→l, and without direction the transitivity and mean clustering.
func closure(t *testing.T, g *graph.Graph) (triples, transitivity, clustering float64) {
	t.Helper()
	var closed, paths, wedges float64
	triangles := make([]float64, g.Nodes())
	for i, j := range edgesOf(g) {
		for _, l := range g.Out().Of(j) {
			if paths++; slices.Contains(g.Out().Of(i), l) && i > j && j > l {
				closed++
				triangles[i]++
				triangles[j]++
				triangles[l]++
			}
		}
	}
	for u, k := range g.Degrees(graph.All) {
		wedges += pairs(int(k))
		clustering += triangles[u] / math.Max(1, pairs(int(k))) / float64(g.Nodes())
	}
	return closed / paths, 3 * closed / wedges, clustering
}

func TestClusteringOfFriends(t *testing.T) {
	// Each row has the formulas' values, then those of an independent simulation.
	for m, want := range map[Friends][2][3]float64{
		{4, 2, 1, 1}:      {{0.0564, 0.0472, 0.0991}, {0.0567, 0.0486, 0.0992}},
		{10, 5, 0.5, 0.5}: {{0.0224, 0.0189, 0.0383}, {0.0228, 0.0199, 0.0366}},
		{2, 2, 1, 1}:      {{0.1346, 0, 0.2779}, {0.1352, none, 0.2780}},
		{2, 4, 1, 1}:      {{0.1358, 0, 0.2825}, {0.1407, none, 0.2883}},
	} {
		theory := theoryOf(t, &m, Options{})
		triples, transitivity, clustering := closure(t, grown(t, &m, Options{Nodes: 50_000}).Graph)
		for i, name := range []string{"transitive_triples", "transitivity", "clustering"} {
			near(t, fmt.Sprint(m, " predicted ", name), theory.Value(name), want[0][i], 1e-4)
			if measured := want[1][i]; !math.IsNaN(measured) {
				near(t, fmt.Sprint(m, " measured ", name), []float64{triples, transitivity, clustering}[i], measured, 0.1*measured)
			}
		}
	}
	// Price's model has the law of the first row, and next to no triangles.
	_, _, clustering := closure(t, grown(t, &Price{Links: 6, Offset: 12}, Options{Nodes: 50_000}).Graph)
	near(t, "clustering under Price", clustering, 0, 0.002)
}
