package explain

import (
	"fmt"

	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/words"
)

func (e *Explanation) leaders() Topic {
	t := Topic{Question: "Who matters?", Sure: "The scores are exact for this network, though a few more links could reorder close rivals."}
	g, pagerank, degree := e.Network.Graph, e.Ranking.Scores[0], e.Ranking.Scores[1]
	if g.Weighting() != graph.Unweighted {
		degree.Measure = "weighted " + degree.Measure
	}
	first, alone := leader(pagerank)
	text := "No single node leads by PageRank."
	if alone {
		text = fmt.Sprintf("Node %s leads by PageRank, with %s times an average node's share", g.Label(first), words.Number(pagerank.Values[first]*float64(g.Nodes()), 2))
		switch most, alone := leader(degree); {
		case alone && most == first:
			text += ", and by " + degree.Measure + " too"
		case alone:
			text += fmt.Sprintf(", and node %s by %s", g.Label(most), degree.Measure)
		}
		text += "."
	}
	if e.Network.NeedEndorsements() != nil {
		text += " Negative links count too, so that is attention, not support; --signed positive leaves them out."
	}
	t.Headlines = []string{text}

	t.Details = []string{"PageRank is the share of its time that a reader who follows links at random would spend at each node."}
	if spread := degree.Inequality; spread != nil && spread.Gini > 0 {
		t.Details = append(t.Details, fmt.Sprintf("The fifth of the nodes with the highest %s hold %s of the total (Gini coefficient %.2f).", degree.Measure, words.Percent(spread.TopShare), spread.Gini))
	}
	for _, betweenness := range e.Ranking.Scores[2:] {
		if broker, alone := leader(betweenness); alone {
			t.Details = append(t.Details, fmt.Sprintf("Node %s is the main go-between: it lies on the shortest paths of %s of all pairs of other nodes.",
				g.Label(broker), words.Percent(betweenness.Values[broker])))
		}
	}
	return t
}

// leader returns the first node, and whether it is clear of the second.
func leader(s centrality.Scores) (node uint32, alone bool) {
	const rounding = 1e-9
	node = s.Order[0]
	return node, len(s.Order) > 1 && s.Values[node]-s.Values[s.Order[1]] > rounding
}
