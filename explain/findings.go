package explain

import (
	"fmt"
	"math"
	"strings"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/words"
)

// fewestForVerdict is the nodes below which nearly any law passes the fit.
const fewestForVerdict = 200

func (e *Explanation) findings() []string {
	findings := []string{e.size(), e.shape(), e.growth(), e.leaders()}
	aside := e.Network.Summary().SetAside()
	if weights := e.Network.FileWeights; weights != nil && weights.CouldBeTime {
		aside = append(aside, "The weights could be years or steps; if so, pass --columns source,target,time.")
	}
	if len(aside) > 0 {
		findings = append(findings, strings.Join(aside, " "))
	}
	return findings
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
		events := h.Events()
		text += fmt.Sprintf(", dated from %s to %s", h.Clock().Format(events[0].Time), h.Clock().Format(events[len(events)-1].Time))
	}
	return text + "."
}

func (e *Explanation) shape() string {
	s, pieces := e.Stats, "All nodes are connected."
	if s.Components > 1 {
		pieces = fmt.Sprintf("It falls into %s pieces, and the largest holds %s of the nodes.",
			words.Int(s.Components), words.Percent(float64(s.LargestComponent)/float64(e.Network.Graph.Nodes())))
	}
	degree, verb := s.Degree, "has"
	if s.InDegree != nil {
		degree, verb = s.InDegree, "receives"
	}
	return fmt.Sprintf("%s The median node %s %s, and the best linked %s.", pieces, verb, words.Count(int(degree.Median), "link"), words.Int(degree.Max))
}

func (e *Explanation) growth() string {
	f, degrees := e.Fit, e.Network.Graph.DegreeName(graph.In)+"s"
	if f == nil || e.Network.Graph.Nodes() < fewestForVerdict {
		return fmt.Sprintf("There are too few nodes or distinct %s to tell how it grew.", degrees)
	}
	tail := fmt.Sprintf("exponent %.2f, 95%% interval %.2f to %s", f.Exponent.Value, f.Exponent.Low, words.Number(f.Exponent.High, 3))
	if math.IsInf(f.Exponent.Value, 1) {
		tail = "no power-law tail"
	}
	gap := fmt.Sprintf("off by up to %s of the nodes, where chance allows %s", words.Percent(f.Distance), words.Percent(f.Tolerance))
	switch share := f.UniformShare; {
	case !f.Fits:
		return fmt.Sprintf("The %s do not follow the law of simple rich-get-richer growth: its best fit (%s) is %s.", degrees, tail, gap)
	case share == nil || share.High < 0:
		return fmt.Sprintf("The %s follow a curve of the rich-get-richer kind (%s; %s), but not one that such growth alone produces.", degrees, tail, gap)
	default:
		return fmt.Sprintf("The %s follow the law of growth by popularity and chance (%s; %s). If it grew this way, %s of links (%s to %s) were made at random; degrees alone cannot prove that it did.",
			degrees, tail, gap, words.Percent(max(0, share.Value)), words.Percent(max(0, share.Low)), words.Percent(share.High))
	}
}

func (e *Explanation) leaders() string {
	rows := e.Rank.Rows
	if len(rows) < 2 || rows[0].PageRank == rows[1].PageRank {
		return "No single node leads by PageRank."
	}
	text := fmt.Sprintf("Node %s leads by PageRank, with %s times an average node's share.", rows[0].Node, words.Number(rows[0].PageRank*float64(e.Network.Graph.Nodes()), 2))
	if e.Network.NeedEndorsements() != nil {
		text += " That counts negative links too, so it measures attention, not support; --signed positive leaves them out."
	}
	return text
}
