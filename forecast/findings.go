package forecast

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/accrete/accrete"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/words"
)

// A Riser is a node that is set to climb into the lead. Tied nodes share their best rank.
type Riser struct {
	Node     string  `json:"node"`
	Rank     int     `json:"rank"`
	RankThen int     `json:"rank_then"` // among the nodes of today
	Current  float64 `json:"current"`
	Forecast float64 `json:"forecast"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// findRisers looks only among the leaders to be, since far down the list one link passes thousands of nodes.
func (r *Result) findRisers(g *graph.Graph) {
	const risers, fewestLeaders, leadingShare = 10, 50, 100
	r.Leaders = max(min(fewestLeaders, len(r.Nodes)/2), len(r.Nodes)/leadingShare)
	totals := make([]float64, len(r.Nodes))
	for i, n := range r.Nodes {
		totals[i] = n.Current
	}
	slices.Sort(totals)
	for _, n := range r.Nodes[:r.Leaders] {
		now := 1 + len(totals) - sort.SearchFloat64s(totals, n.Current+0.5)
		then := 1 + sort.Search(len(r.Nodes), func(i int) bool { return r.Nodes[i].Forecast <= n.Forecast })
		if then < now {
			r.Risers = append(r.Risers, Riser{g.Label(n.Node), now, then, n.Current, n.Forecast, n.Low, n.High})
		}
	}
	slices.SortStableFunc(r.Risers, func(a, b Riser) int { return cmp.Compare(b.Rank-b.RankThen, a.Rank-a.RankThen) })
	r.Risers = r.Risers[:min(risers, len(r.Risers))]
}

// Findings says in plain sentences who will rise. Its details say how far to trust that.
func (r *Result) Findings() accrete.Findings {
	test := r.Backtest
	if test == nil {
		return accrete.Headline("Cannot tell who will grow: the history has too few links, nodes or distinct times to test a forecast on.")
	}
	first := fmt.Sprintf("No node is set to climb among the %s best linked within %s of %s.", words.Int(r.Leaders), r.Horizon, r.Origin)
	if len(r.Risers) > 0 {
		top := r.Risers[0]
		first = fmt.Sprintf("Within %s of %s, node %s is set to climb furthest into the lead, from rank %s to %s among today's nodes, as its links grow from %s to about %s (90%% interval %s to %s).",
			r.Horizon, r.Origin, top.Node, words.Int(top.Rank), words.Int(top.RankThen),
			words.Int(int(top.Current)), words.Int(int(top.Forecast)), words.Int(int(top.Low)), words.Int(int(top.High)))
	}
	rival := slices.MinFunc(test.Methods[:ageing], func(a, b Score) int { return cmp.Compare(a.Error, b.Error) })
	comparison := fmt.Sprintf("against %.3f for the best simple rule (%s)", rival.Error, rival.Method)
	if rival.Method == r.Method {
		comparison = fmt.Sprintf("and nothing beat the simple rule that it uses (%s)", rival.Method)
	}
	scope := ""
	if test.Sampled {
		scope = " on a random sample of " + words.Count(test.Nodes, "node")
	}
	second := fmt.Sprintf("Tested on the %s after %s%s, the forecast had a mean absolute log error of %.3f, %s.", test.Horizon, test.Origin, scope, test.Error, comparison)
	third := fmt.Sprintf("In that test its 90%% intervals held %s of the true totals, and %s among the best-linked tenth", words.Percent(test.Coverage), words.Percent(test.TopCoverage))
	if min(test.Coverage, test.TopCoverage) < Coverage-0.1 {
		third += "; growth changed its pace, so the intervals may be too narrow again"
	}
	return accrete.Findings{Headlines: []string{first}, Details: []string{second, third + "."}}
}
