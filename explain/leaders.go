package explain

import (
	"fmt"

	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/internal/words"
)

func (e *Explanation) leaders() Topic {
	t := Topic{Question: "Who matters?", Sure: "The scores are exact for this network, though a few more links could reorder close rivals."}
	g, pagerank, degree, betweenness := e.Network.Graph, e.Ranking.Scores[0], e.Ranking.Scores[1], e.Ranking.Scores[2]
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
		t.Details = append(t.Details, fmt.Sprintf("The top fifth of the nodes hold %s of all %s (Gini coefficient %.2f).", words.Percent(spread.TopShare), degree.Measure, spread.Gini))
	}
	if broker, alone := leader(betweenness); alone && betweenness.Bound == nil {
		t.Details = append(t.Details, fmt.Sprintf("Node %s is the main go-between: it lies on the shortest paths of %s of all pairs of other nodes.",
			g.Label(broker), words.Percent(betweenness.Values[broker])))
	}
	if b := betweenness.Bound; b != nil {
		t.Sure = fmt.Sprintf("PageRank and %s are exact. Betweenness is sampled from %s, and every score is within %s with %s confidence.",
			degree.Measure, words.Count(b.Samples, "source"), words.Number(b.Error, 2), words.Percent(b.Confidence))
	}
	return t
}

// leader returns the first node, and whether it is clear of the second.
func leader(s centrality.Scores) (node uint32, alone bool) {
	const rounding = 1e-9
	node = s.Order[0]
	return node, len(s.Order) > 1 && s.Values[node]-s.Values[s.Order[1]] > rounding
}
