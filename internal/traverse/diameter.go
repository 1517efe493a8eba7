package traverse

import (
	"context"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/radix"
)

// Diameter returns bounds on the longest finite distance. They are equal unless
// the searches read more than budget nodes and arcs.
//
// It keeps an upper bound on the eccentricity of each node. A search from p
// bounds every v of its strong component by d(v,p) + ecc(p), and a node is
// bounded by the components that it leads to. Nodes whose bound does not exceed
// the longest distance found need no search. When single searches stop ruling
// out others, the remaining nodes are searched in bulk.
//
// References: Takes and Kosters, "Determining the diameter of small world
// networks", CIKM 2011; Akiba, Iwata and Kawata, "An exact algorithm for
// diameters of large real directed graphs", SEA 2015.
func (g *Graph) Diameter(ctx context.Context, budget float64) (low, high float64, err error) {
	if len(g.Out.Nodes) == 0 {
		return 0, 0, nil
	}
	ctx = g.threads(ctx)
	b := &bounding{g: g, upper: filled(g.Nodes(), infinity), lower: make([]float64, g.Nodes()), shallow: g.shallow()}
	if b.parts, err = g.StrongComponents(ctx); err != nil {
		return 0, 0, err
	}
	b.members, b.giant = b.parts.Members(), uint32(slices.Index(b.parts.Sizes, b.parts.Largest()))
	b.open = slices.Clone(b.members.Nodes)
	b.searches, b.waves = make([]*search, max(2, parallel.Workers(ctx))), make([]*wave, parallel.Workers(ctx))
	task := parallel.Begin(ctx, "diameter", int64(g.Nodes()))
	defer task.End()

	// A round of pivots must rule out as many nodes as its work would in bulk.
	const patience = 3
	worthwhile := 8
	if b.shallow {
		worthwhile = 64
	}
	b.propagate()
	for idle := 0; len(b.open) > 0 && b.work <= budget; {
		before := len(b.open)
		if idle >= patience || b.shallow && before <= waveWidth && g.Size() < 1<<15 {
			err, idle = b.searchInBulk(ctx, budget), patience-1
			b.prune()
		} else {
			err, idle = b.searchFromPivots(ctx), idle+1
			if b.prune(); before-len(b.open) >= worthwhile {
				idle = 0
			}
		}
		if err != nil {
			return 0, 0, err
		}
		task.Add(before - len(b.open))
	}
	high = b.longest
	for _, u := range b.open {
		high = max(high, b.upper[u])
	}
	return b.longest / g.Scale, high / g.Scale, nil
}

type bounding struct {
	g       *Graph
	shallow bool
	parts   Partition
	members *graph.Adjacency
	giant   uint32 // the largest part

	longest float64   // the longest distance found
	open    []uint32  // the nodes that may begin a longer path
	upper   []float64 // bounds the distance from each node to the end of a longer path
	lower   []float64 // a lower bound on eccentricity, which serves to find central nodes
	fromHub []float64 // distances from the first pivot, if undirected
	work    float64

	searches []*search
	waves    []*wave
}

func (b *bounding) search(worker int) *search {
	if b.searches[worker] == nil {
		b.searches[worker] = newSearch(b.g.Nodes())
	}
	return b.searches[worker]
}

// cost estimates the work of a search that reached the given number of nodes.
func (b *bounding) cost(reached int) float64 {
	work := float64(reached) * float64(b.g.Size()) / float64(b.g.Nodes())
	if b.g.weighted() {
		return 4 * work
	}
	return work
}

// propagate bounds each part by its size and by the parts that it leads to.
// Every node of the giant part leads to the same nodes, so the best way in counts.
func (b *bounding) propagate() {
	out, of := b.g.Out, b.parts.Of
	for part, size := range b.parts.Sizes {
		members := b.members.Of(uint32(part))
		if uint32(part) == b.giant && b.upper[members[0]] < infinity {
			continue
		}
		onward := 0.0
		for _, u := range members {
			if !b.g.Directed() {
				break
			}
			viaGiant := infinity
			for i, v := range out.Of(u) {
				length := 1.0
				if out.Weights != nil {
					length = out.WeightsOf(u)[i]
				}
				switch of[v] {
				case uint32(part):
				case b.giant:
					viaGiant = min(viaGiant, length+b.upper[v])
				default:
					onward = max(onward, length+b.upper[v])
				}
			}
			if viaGiant < infinity {
				onward = max(onward, viaGiant)
			}
			b.work += float64(1 + out.Degree(u))
		}
		for _, u := range members {
			b.upper[u] = min(b.upper[u], float64(size-1)*b.g.longest+onward)
		}
	}
}

// prune closes the nodes that cannot begin a longer path.
func (b *bounding) prune() {
	if b.g.Directed() {
		b.propagate()
	}
	for range 2 {
		b.open = slices.DeleteFunc(b.open, func(u uint32) bool { return b.upper[u] <= b.longest*(1+b.g.tolerance) })
		if b.fromHub != nil {
			b.boundThrough(b.fromHub)
		}
	}
	b.work += float64(len(b.open))
}

// boundThrough uses the distances from a pivot of an undirected graph, in which
// both ends of a longer path must be open.
func (b *bounding) boundThrough(distance []float64) {
	far := 0.0
	for _, u := range b.open {
		if d := distance[u]; d > far && d < infinity {
			far = d
		}
	}
	for _, u := range b.open {
		if bound := distance[u] + far; bound < b.upper[u] {
			b.upper[u] = bound
		}
	}
}

// pivots returns the open node with the highest bound, which may begin a longer
// path, and a central node near it, which bounds many others.
func (b *bounding) pivots() (outer, central uint32) {
	outer = b.open[0]
	for _, u := range b.open {
		if b.upper[u] > b.upper[outer] || b.upper[u] == b.upper[outer] && b.g.degree(u) < b.g.degree(outer) {
			outer = u
		}
	}
	part := b.parts.Of[outer]
	if b.g.Directed() && b.parts.Sizes[b.giant] > 1 {
		part = b.giant
	}
	central = b.members.Of(part)[0]
	for _, u := range b.members.Of(part) {
		if b.lower[u] < b.lower[central] || b.lower[u] == b.lower[central] && b.g.degree(u) > b.g.degree(central) {
			central = u
		}
	}
	return outer, central
}

func (b *bounding) searchFromPivots(ctx context.Context) error {
	outer, central := b.pivots()
	first, second := b.search(0), b.search(1)
	both := func(u uint32, other *Graph, v uint32) error {
		return parallel.For(ctx, 2, func(_, i int) error {
			b.searches[i].run([2]*Graph{b.g, other}[i], [2]uint32{u, v}[i])
			return nil
		})
	}
	if b.g.Directed() {
		for _, pivot := range [2]uint32{central, outer} {
			if err := both(pivot, b.g.Reverse(), pivot); err != nil {
				return err
			}
			b.learn(first, second)
		}
		return nil
	}
	if err := both(central, b.g, outer); err != nil {
		return err
	}
	if b.fromHub == nil && b.parts.Of[central] == b.giant {
		b.fromHub = slices.Clone(first.distance)
	}
	for _, s := range [2]*search{first, second} {
		b.learn(s, s)
		b.boundThrough(s.distance)
	}
	return nil
}

// learn takes the distances from a pivot and to it.
func (b *bounding) learn(from, to *search) {
	pivot, eccentricity := from.reached[0], from.farthest()
	b.longest = max(b.longest, eccentricity, to.farthest())
	for _, u := range b.members.Of(b.parts.Of[pivot]) {
		b.upper[u] = min(b.upper[u], to.distance[u]+eccentricity)
		b.lower[u] = max(b.lower[u], to.distance[u], eccentricity-from.distance[u])
	}
	b.lower[pivot] = infinity // it has nothing more to tell
	b.work += b.cost(len(from.reached))
	if to != from {
		b.work += b.cost(len(to.reached))
	}
}

// searchInBulk finds the eccentricities of many open nodes. In a directed graph
// it takes the parts nearest the sinks first, since they bound the others.
func (b *bounding) searchInBulk(ctx context.Context, budget float64) error {
	if !b.g.Directed() {
		radix.Sort(b.open, func(u uint32) uint64 { return radix.FloatKey(-b.upper[u]) })
	}
	grain := 1
	if b.shallow {
		grain = waveWidth
	}
	// Rounds of a fixed size keep the work done, and so the bounds, the same at any number of threads.
	round, limit := max(16, 4*grain), min(budget, b.work+32*b.cost(b.g.Nodes()))
	for left := b.open; len(left) > 0 && b.work <= limit; {
		sources := left[:min(round, len(left))]
		left = left[len(sources):]
		eccentricities := make([]float64, len(sources))
		work, err := parallel.Sum(ctx, len(sources), grain, func(worker, lo, hi int) float64 {
			if !b.shallow {
				s := b.search(worker)
				s.run(b.g, sources[lo])
				eccentricities[lo] = s.farthest()
				return b.cost(len(s.reached))
			}
			if b.waves[worker] == nil {
				b.waves[worker] = newWave(b.g)
			}
			b.waves[worker].eccentricities(sources[lo:hi], eccentricities[lo:hi])
			return float64(b.waves[worker].work)
		})
		if err != nil {
			return err
		}
		for i, u := range sources {
			b.upper[u], b.longest = eccentricities[i], max(b.longest, eccentricities[i])
		}
		b.work += work
	}
	return nil
}
