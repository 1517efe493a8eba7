package graph

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// The twin replays the records one by one. The builder gets them shuffled.
func TestRemovalsAgreeWithAReplay(t *testing.T) {
	const nodes = 6
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var (
			records []Batch
			made    int
		)
		links, left := map[[2]string][]float64{}, map[string]float64{}
		for step := range 12 {
			from, to, removal := rng.Uint32N(nodes), rng.Uint32N(nodes), rng.IntN(2) == 0
			records = append(records, Batch{From: []uint32{from}, To: []uint32{to}, Time: []float64{float64(step)}, Removed: []bool{removal}})
			switch pair := [2]string{strconv.Itoa(int(from)), strconv.Itoa(int(to))}; {
			case from == to && removal:
				left[pair[0]] = float64(step)
			case removal:
				links[pair] = links[pair][:max(0, len(links[pair])-1)]
			case from != to:
				links[pair] = append(links[pair], float64(step))
				made++
			}
		}
		want := map[[2]string]bool{}
		for pair, times := range links {
			want[pair] = slices.ContainsFunc(times, func(made float64) bool {
				return !slices.ContainsFunc(pair[:], func(u string) bool { return left[u] > made })
			})
		}
		maps.DeleteFunc(want, func(_ [2]string, stands bool) bool { return !stands })
		for pair := range want {
			delete(left, pair[0])
			delete(left, pair[1])
		}

		b := Builder{Nodes: nodes, Directed: true}
		for _, i := range rng.Perm(len(records)) {
			b.Add(records[i])
		}
		net, err := b.Build(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		g, h, got, gone := net.Graph, net.History, map[[2]string]bool{}, map[string]float64{}
		for u := range uint32(h.Nodes()) {
			if int(u) >= g.Nodes() {
				gone[g.Label(u)] = h.Departure(u)
				continue
			}
			for _, v := range g.Out().Of(u) {
				got[[2]string{g.Label(u), g.Label(v)}] = true
			}
		}
		if !maps.Equal(got, want) || !maps.Equal(gone, left) || h.Nodes() != nodes || len(h.Events()) != made {
			t.Fatalf("got the links %v and departures %v, want %v and %v", got, gone, want, left)
		}
		for name := range left {
			if g.Has(name) {
				t.Fatalf("node %s has left, but the graph has it", name)
			}
		}
	}
}
