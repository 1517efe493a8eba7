package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/accrete/accrete/graph"
)

const (
	groups = 10
	within = 0.9 // the chance that a link stays in its group
)

// An outsider makes the edges of a network that no candidate model describes, with about three to a node.
type outsider func(nodes int, directed bool, r *rand.Rand) [][2]uint32

// outsiders prints how often such networks get "none".
func (b *bench) outsiders(nodes int, directed bool) {
	header(fmt.Sprintf("Outsiders at n = %d, %s", nodes, form(directed)), "Network", "No model plausible")
	r := b.root.At(uint64(nodes + 1)).Rand()
	for _, c := range []struct {
		name  string
		edges outsider
	}{
		{"Planted communities", planted},
		{"Preferential attachment within communities", grownInGroups},
		{"Geometric graph", geometric},
		{"Lattice", lattice},
	} {
		var none tally
		for range cmp.Or(b.outside, b.runs, 20) {
			none.add(b.fit(must(graph.FromEdges(b.ctx, nodes, directed, c.edges(nodes, directed, r)))).Plausible == nil)
		}
		row(c.name, none.String())
	}
}

// linker collects edges without loops, repeats or mutual pairs.
type linker struct {
	edges [][2]uint32
	seen  map[[2]int]bool
}

// link adds count edges from u to the nodes that pick offers.
func (l *linker) link(u, count int, pick func() int) {
	if l.seen == nil {
		l.seen = map[[2]int]bool{}
	}
	for count > 0 {
		v := pick()
		if pair := [2]int{min(u, v), max(u, v)}; u != v && !l.seen[pair] {
			l.seen[pair], l.edges = true, append(l.edges, [2]uint32{uint32(u), uint32(v)})
			count--
		}
	}
}

// planted is a static network in which most links stay within groups.
func planted(nodes int, _ bool, r *rand.Rand) [][2]uint32 {
	var l linker
	for u := range nodes {
		l.link(u, 3, func() int {
			if r.Float64() < within {
				return u%groups + groups*r.IntN(nodes/groups)
			}
			return r.IntN(nodes)
		})
	}
	return l.edges
}

// grownInGroups is Barabási–Albert growth in which most links stay within groups.
func grownInGroups(nodes int, _ bool, r *rand.Rand) [][2]uint32 {
	var (
		l    linker
		ends [groups][]int
	)
	for u := range nodes {
		before := len(l.edges)
		l.link(u, min(u, 3), func() int {
			group := u % groups
			if r.Float64() >= within || len(ends[group]) == 0 {
				group = r.IntN(min(u, groups))
			}
			return ends[group][r.IntN(len(ends[group]))]
		})
		for _, edge := range l.edges[before:] {
			ends[edge[1]%groups] = append(ends[edge[1]%groups], int(edge[1]))
		}
		ends[u%groups] = append(ends[u%groups], u, u, u)
	}
	return l.edges
}

// geometric joins each of some random points in a square to its three nearest. Without
// direction it passes over those already joined, which keeps the number of edges fixed.
func geometric(nodes int, directed bool, r *rand.Rand) [][2]uint32 {
	points := make([][2]float64, nodes)
	for u := range points {
		points[u] = [2]float64{r.Float64(), r.Float64()}
	}
	slices.SortFunc(points, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	reach := 5 * int(math.Sqrt(float64(nodes))) // places along x, which span five times the spacing of the points
	var l linker
	for _, u := range r.Perm(nodes) {
		if directed {
			clear(l.seen)
		}
		lo, hi := max(0, u-reach), min(nodes, u+reach)
		distances := make([]float64, hi-lo)
		for i := range distances {
			dx, dy := points[lo+i][0]-points[u][0], points[lo+i][1]-points[u][1]
			distances[i] = dx*dx + dy*dy
		}
		l.link(u, 3, func() int {
			i := floats.MinIdx(distances)
			distances[i] = math.Inf(1)
			return lo + i
		})
	}
	return l.edges
}

// lattice is a ring, or a triangular grid of random width wrapped on a torus.
func lattice(nodes int, _ bool, r *rand.Rand) (edges [][2]uint32) {
	width := 2 + r.IntN(int(math.Sqrt(float64(nodes))))
	for u := range nodes {
		for _, step := range []int{1, width, width + 1} {
			edges = append(edges, [2]uint32{uint32(u), uint32((u + step) % nodes)})
		}
	}
	return edges
}
