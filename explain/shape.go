package explain

import (
	"fmt"
	"math"
	"strings"

	"github.com/accrete/accrete"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/words"
)

func (e *Explanation) shape() Topic {
	t := Topic{Question: "What is its shape?", Findings: accrete.Headline(e.size() + " " + e.pieces()), Sure: "These are exact counts of the network as it was read."}
	s, g := e.Stats, e.Network.Graph
	if isKnown(s.MeanDistance) && isKnown(s.Diameter) {
		unit, along, diameter := " steps", "", words.Number(*s.Diameter, 4)
		if g.Weighting() != graph.Unweighted {
			unit = " in length"
		}
		if g.Directed() {
			along = ", following the links' direction,"
		}
		if s.Bounds["diameter"] != nil {
			diameter = "at least " + diameter
		}
		t.Details = append(t.Details, fmt.Sprintf("Nodes that a path joins%s are on average %s%s apart, and the farthest %s.",
			along, words.Number(*s.MeanDistance, 3), unit, diameter))
	}
	if b := s.Bounds["mean_distance"]; b != nil {
		t.Sure = fmt.Sprintf("These are exact counts, except the mean distance, which is sampled and within %s with %s confidence.", words.Number(b.Error, 2), words.Percent(b.Confidence))
	}
	if isKnown(s.Transitivity) {
		t.Details = append(t.Details, fmt.Sprintf("Two nodes with a common neighbour are linked %s of the time.", words.Percent(*s.Transitivity)))
	}
	if isKnown(s.Assortativity) {
		t.Details = append(t.Details, mixing(*s.Assortativity))
	}
	if b := s.Bowtie; b != nil && b.Core > 1 && isKnown(s.Reciprocity) {
		t.Details = append(t.Details, fmt.Sprintf("Of the links, %s are returned, and %s of the nodes form a core in which each can reach every other.",
			words.Percent(*s.Reciprocity), words.Percent(float64(b.Core)/float64(g.Nodes()))))
	} else if b != nil && g.Edges() > 0 {
		t.Details = append(t.Details, "No path leads back to where it started, as in a network of citations.")
	}
	return t
}

func isKnown(x *float64) bool { return x != nil && !math.IsNaN(*x) }

func mixing(r float64) string {
	const slight = 0.1
	tendency := "Overall, the degrees at the two ends of a link are hardly correlated"
	if r > slight {
		tendency = "Well-linked nodes tend to link to each other"
	} else if r < -slight {
		tendency = "Well-linked nodes tend to be tied to poorly linked ones"
	}
	return fmt.Sprintf("%s (assortativity %.2f).", tendency, math.Round(100*r)/100+0)
}

func (e *Explanation) size() string {
	s, kind := e.Network.Summary(), "undirected"
	if s.Directed {
		kind = "directed"
	}
	text := fmt.Sprintf("The network has %s and %s", words.Count(s.Nodes, "node"), words.Count(s.Edges, kind+" link"))
	if s.DirectionReason != "" {
		text += " (" + s.DirectionReason + ")"
	}
	if h := e.Network.History; h != nil && len(h.Events()) > 0 {
		first, last := h.Events()[0].Time, h.Events()[len(h.Events())-1].Time
		const day = graph.SecondsPerDay
		if h.Clock() == graph.Calendar && last-first > 7*day {
			first, last = math.Floor(first/day)*day, math.Floor(last/day)*day
		}
		from := h.Clock().Format(first)
		if h.Clock() == graph.Steps {
			from = "step " + from
		}
		if first == last {
			return text + ", all dated " + from + "."
		}
		text += ", made from " + from + " to " + h.Clock().Format(last)
	}
	return text + "."
}

func (e *Explanation) pieces() string {
	s, text := e.Stats, "It is all in one piece."
	if s.Components > 1 {
		text = fmt.Sprintf("The largest of its %s pieces holds %s of the nodes.",
			words.Int(s.Components), words.Percent(float64(s.LargestComponent)/float64(e.Network.Graph.Nodes())))
	}
	degree, verb := s.Degree, "has"
	if s.InDegree != nil {
		degree, verb = s.InDegree, "receives"
	}
	links := words.Number(degree.Median, 9) + " links"
	if degree.Median == 1 {
		links = "1 link"
	}
	if degree.Min == degree.Max {
		return fmt.Sprintf("%s Every node %s %s.", text, verb, links)
	}
	return fmt.Sprintf("%s The median node %s %s, and the best linked %s.", text, verb, links, words.Int(degree.Max))
}

func (e *Explanation) setAside() string {
	aside := e.Network.Summary().SetAside()
	if weights := e.Network.FileWeights; weights != nil && weights.CouldBeTime {
		aside = append(aside, "The weights could be years or steps; if so, pass --columns source,target,time.")
	}
	return strings.Join(aside, " ")
}
