package centrality

import (
	"context"
	"fmt"
	"math"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/spectral"
)

// DefaultDamping is the damping factor of Brin and Page.
const DefaultDamping = 0.85

const (
	pageRankError = 1e-9
	maxSweeps     = 100_000
)

func init() {
	measures["pagerank"] = func(ctx context.Context, g *graph.Graph, opt Options) ([]float64, string, error) {
		values, err := PageRank(ctx, g, opt)
		return values, fmt.Sprintf("damping %v, dead ends restart, sums to 1", opt.damping()), err
	}
}

func (o Options) damping() float64 {
	if o.Damping == nil {
		return DefaultDamping
	}
	return *o.Damping
}

// PageRank returns the share of time that a random walker spends at each node:
//
//	x(u) = d Σ x(v) w(v,u)/W(v) + (1 - d + d·dead)/n   over the links v → u
//
// where d is the damping, W(v) the strength of all v's links, and dead the rank
// of the nodes with W = 0. Scores sum to 1. A step contracts errors by d, so the
// change in the last step proves that the L1 error is under 1e-9.
//
// Each step takes O(n+m) time.
//
// Reference: Brin and Page, "The anatomy of a large-scale hypertextual Web
// search engine", Computer Networks and ISDN Systems 30 (1998).
func PageRank(ctx context.Context, g *graph.Graph, opt Options) ([]float64, error) {
	d, n := opt.damping(), g.Nodes()
	if !(d >= 0 && d < 1) {
		return nil, fault.Optionf("--damping is %v, want at least 0 and under 1", d)
	}
	if g.Weighting() == graph.Length {
		return nil, fault.Optionf("pagerank follows strong links, so it needs --weights strength or count, not length")
	}
	m, err := spectral.NewMatrix(ctx, g.In())
	if err != nil {
		return nil, err
	}
	defer m.Release()
	// share[i] is the part of row i's rank that each unit of strength carries.
	share, scores := memory.Make[float64](n), Degree(g, graph.Out)
	rank, sent, next := memory.Make[float64](n), memory.Make[float64](n), memory.Make[float64](n)
	defer memory.Release(share, rank, sent, next)
	restarting := 1.0
	for i, u := range m.Order {
		if rank[i] = 1 / float64(n); scores[u] > 0 {
			share[i] = d / scores[u]
			sent[i], restarting = rank[i]*share[i], restarting-d*rank[i]
		}
	}
	type tally struct{ change, following float64 }
	tallies := make([]tally, m.Blocks())
	for range maxSweeps {
		base := restarting / float64(n)
		err := parallel.For(ctx, m.Blocks(), func(_, b int) error {
			lo, hi := m.Block(b)
			received, rank, share, t := next[lo:hi], rank[lo:hi], share[lo:hi], tally{}
			m.Multiply(received, sent, lo)
			for i, x := range received {
				x += base
				t.change += math.Abs(x - rank[i])
				if rank[i], received[i] = x, x*share[i]; share[i] > 0 {
					t.following += x
				}
			}
			tallies[b] = t
			return nil
		})
		if err != nil {
			return nil, err
		}
		change := 0.0
		restarting, sent, next = 1, next, sent
		for _, t := range tallies {
			change, restarting = change+t.change, restarting-d*t.following
		}
		if change*d/(1-d) < pageRankError {
			for i, u := range m.Order {
				scores[u] = rank[i]
			}
			return scores, nil
		}
	}
	return nil, fmt.Errorf("pagerank did not converge in %d steps; lower --damping", maxSweeps)
}
