// Package explain chooses the analyses that suit a network and words what they find.
package explain

import (
	"context"
	"errors"

	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/structure"
)

// Options configures an explanation.
type Options struct {
	Seed uint64 // equal seeds give equal results
}

// An Explanation is plain sentences about a network, with the results behind them.
type Explanation struct {
	Network  *graph.Network   `json:"-"`
	Findings []string         `json:"findings"`
	Stats    *structure.Stats `json:"stats"`
	Fit      *fit.DegreeFit   `json:"fit,omitempty"` // nil if the degrees are too few
	Rank     Leaders          `json:"rank"`
	Demo     []Recovered      `json:"demo,omitempty"`
}

// Leaders is the first nodes by PageRank.
type Leaders struct {
	Rows []Leader `json:"rows"`
}

// A Leader is a node with its scores. It has InDegree or, if undirected, Degree.
type Leader struct {
	Node     string  `json:"node"`
	PageRank float64 `json:"pagerank"`
	InDegree float64 `json:"in-degree,omitzero"`
	Degree   float64 `json:"degree,omitzero"`
}

const leaders = 5

// Network explains net.
func Network(ctx context.Context, net *graph.Network, opt Options) (*Explanation, error) {
	g := net.Graph
	stats, err := structure.Describe(ctx, g, structure.Options{Only: []string{"degree", "components"}})
	if err != nil {
		return nil, err
	}
	ranking, err := centrality.Rank(ctx, g, []string{"pagerank", g.DegreeName(graph.In)}, centrality.Options{})
	if err != nil {
		return nil, err
	}
	e := &Explanation{Network: net, Stats: stats}
	for _, u := range ranking.Order[:min(leaders, g.Nodes())] {
		leader := Leader{Node: g.Label(u), PageRank: ranking.Scores[0].Values[u], Degree: ranking.Scores[1].Values[u]}
		if g.Directed() {
			leader.InDegree, leader.Degree = leader.Degree, 0
		}
		e.Rank.Rows = append(e.Rank.Rows, leader)
	}
	if e.Fit, err = fit.Degrees(ctx, g, opt.Seed); err != nil && !errors.Is(err, fit.ErrTooFew) { // too few degrees is a finding
		return nil, err
	}
	e.Findings = e.findings()
	return e, nil
}
