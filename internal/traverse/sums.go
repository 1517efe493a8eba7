package traverse

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/numeric"
	"github.com/accrete/accrete/internal/random"
)

// A Job says what to sum over the shortest paths from every source.
type Job struct {
	Dependencies bool // fill Sums.Dependency
	Distances    bool // fill Sums.Reached, Distance and Inverse
	Profile      bool // fill Sums.Profile

	Exact   bool // search from every node, whatever that costs
	Samples int  // search from this many random nodes; 0 leaves it to the budget
	Seed    uint64

	Shard, Shards int // do only part Shard, from 0, of Shards; 0 parts means one
}

// Sums holds totals over sources, by node. Sources are cut into blocks by the
// graph alone, and the blocks' totals are added without rounding, so no split
// between threads or machines changes a bit.
type Sums struct {
	// Dependency sums, over ordered pairs, the share of their shortest paths that
	// pass through the node. From a sample it is scaled up to all sources.
	Dependency        []numeric.Exact
	DependencySamples int // 0 if every node was a source

	Reached           []uint32        // the other sources that reach the node
	Distance, Inverse []numeric.Exact // the sums of d and 1/d from those, in units of 1/Scale
	Scale             float64
	Shortest          float64 // the length of the shortest edge
	DistanceSamples   int     // 0 if every node was a source

	Profile *Profile // not kept by Merge
}

// Merge adds the sums of another shard of the same job.
func (s *Sums) Merge(other *Sums) error {
	if len(s.Dependency) != len(other.Dependency) || len(s.Reached) != len(other.Reached) || s.Scale != other.Scale ||
		len(s.Distance) != len(other.Distance) || len(s.Inverse) != len(other.Inverse) ||
		s.DependencySamples != other.DependencySamples || s.DistanceSamples != other.DistanceSamples {
		return errors.New("the partial sums belong to different networks or measures")
	}
	for u, count := range other.Reached {
		s.Reached[u] += count
	}
	for _, pair := range [][2][]numeric.Exact{{s.Dependency, other.Dependency}, {s.Distance, other.Distance}, {s.Inverse, other.Inverse}} {
		for u, sum := range pair[1] {
			pair[0][u].Merge(sum)
		}
	}
	s.Profile = nil
	return nil
}

// AlwaysExact is the work, in sources times nodes and arcs, up to which nothing is
// sampled. It covers 20,000 nodes with 500,000 undirected edges.
const AlwaysExact = 2.1e10

// samples returns how many sources a job on g may search from, or 0 for all n.
// The budgets follow the speed of each kind of search on a graph too large for the cache.
func (j Job) samples(g *Graph, n int, shallow bool) int {
	const fewest = 32
	exact, budget, most := AlwaysExact, 2e9, 16384
	switch {
	case g.weighted():
		budget = 1.5e9
	case shallow && j.Dependencies:
		exact, budget = 1e11, 6e9
	case shallow && j.Distances:
		exact, budget = 5e11, 1e11
	case shallow:
		exact, budget = 1e11, 1e11
	}
	if !j.Dependencies && !j.Distances {
		most = min(most, 8*waveWidth) // one mean needs fewer
	}
	samples := j.Samples
	if samples == 0 && float64(g.Nodes())*float64(g.Size()) > exact {
		samples = max(fewest, min(most, int(budget/float64(g.Size())))) / fewest * fewest
	}
	if j.Exact || samples >= n {
		return 0
	}
	return samples
}

// draw returns a uniform sample of distinct nodes, in random order.
func (j Job) draw(n, samples int) []uint32 {
	stream, nodes := random.New(j.Seed), identity(n)
	for i := range samples {
		other := i + int(stream.Below(uint64(n-i)))
		nodes[i], nodes[other] = nodes[other], nodes[i]
	}
	return slices.Clone(nodes[:samples])
}

// Sum does a job. One search from each source serves all that the job asks for,
// unless folding away the trees saves more.
func (g *Graph) Sum(ctx context.Context, job Job) (*Sums, error) {
	n, shallow := g.Nodes(), g.shallow()
	job.Shards = cmp.Or(job.Shards, 1)
	sums := &Sums{Scale: g.Scale, Shortest: g.shortest / g.Scale}
	if job.Distances {
		sums.Reached = make([]uint32, n)
		sums.Distance = memory.Make[numeric.Exact](n)
		sums.Inverse = memory.Make[numeric.Exact](n)
	}
	if job.Profile {
		sums.Profile = newProfile(g)
	}
	if job.Dependencies {
		sums.Dependency = memory.Make[numeric.Exact](n)
		first, rest := job, job
		rest.Dependencies = false
		trees, err := g.fold(ctx)
		if err != nil {
			return nil, err
		}
		if trees != nil && len(trees.core) > n*7/10 && !shallow && (job.Distances || job.Profile) {
			trees = nil
		}
		if trees != nil || shallow && job.samples(g, n, shallow) != rest.samples(g, n, shallow) {
			first.Distances, first.Profile = false, false
		} else {
			rest.Distances, rest.Profile = false, false
		}
		if err := sweepOver(ctx, g, trees, shallow, first, sums); err != nil {
			return nil, err
		}
		job = rest
	}
	if job.Distances || job.Profile {
		return sums, sweepOver(ctx, g, nil, shallow, job, sums)
	}
	return sums, nil
}

// profileShift leaves ten bits of a distance's mantissa to number its bucket.
const profileShift = 42

// A Profile counts the connected ordered pairs by distance. Whole distances up to
// 2,048 are kept as they are, and others rounded down by under 0.1%.
type Profile struct {
	Longest float64 // the longest distance met
	Blocks  []Block // of sources; in a sample, each block is a uniform sample too

	pairs []int
	first uint64 // the bucket of the shortest edge
	scale float64
}

// A Block is the connected pairs that begin at some sources.
type Block struct {
	Sources, Pairs int
	Distance       float64 // their total
}

func newProfile(g *Graph) *Profile {
	return &Profile{first: math.Float64bits(g.shortest) >> profileShift, scale: g.Scale}
}

func (p *Profile) add(distance float64, pairs int) {
	bucket := int(math.Float64bits(distance)>>profileShift - p.first)
	if bucket >= len(p.pairs) {
		p.pairs = append(p.pairs, make([]int, bucket+1-len(p.pairs))...)
	}
	p.pairs[bucket] += pairs
	if distance > p.Longest {
		p.Longest = distance
	}
}

func (p *Profile) merge(other *Profile) {
	for bucket, pairs := range other.pairs {
		if pairs > 0 {
			p.add(other.floor(bucket), pairs)
		}
	}
	p.Longest = max(p.Longest, other.Longest)
}

func (p *Profile) floor(bucket int) float64 {
	return math.Float64frombits((p.first + uint64(bucket)) << profileShift)
}

// Counts yields each distance that occurs, in ascending order, with its pairs.
func (p *Profile) Counts(yield func(distance float64, pairs int) bool) {
	for bucket, pairs := range p.pairs {
		if pairs > 0 && !yield(p.floor(bucket)/p.scale, pairs) {
			return
		}
	}
}
