// Command library times the exported calls whose cost no command shows apart.
// Each argument is a network's file, a colon, and what its weights mean.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/figure"
	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/fit/history"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/graph/gonumgraph"
	"github.com/accrete/accrete/graphio"
	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/structure"
	"github.com/accrete/accrete/tail"
)

// A call is one entry point, ready to run.
type call struct {
	name string
	run  func() error
}

func failure[T any](_ T, err error) error { return err }

// never is [failure] for a call that cannot fail.
func never[T any](result T) error {
	runtime.KeepAlive(result)
	return nil
}

func graphCalls(ctx context.Context, g *graph.Graph) []call {
	edges := make([][2]uint32, 0, len(g.Out().Nodes))
	for u := range uint32(g.Nodes()) {
		for _, v := range g.Out().Of(u) {
			edges = append(edges, [2]uint32{u, v})
		}
	}
	return []call{
		{"graph.FromEdges", func() error { return failure(graph.FromEdges(ctx, g.Nodes(), g.Directed(), edges)) }},
		{"Builder.AddEdge, Build", func() error {
			b := graph.Builder{Directed: g.Directed()}
			for _, e := range edges {
				b.AddEdge(e[0], e[1])
			}
			return failure(b.Build(ctx))
		}},
		{"Graph.Undirected", func() error { return failure(g.Undirected(ctx)) }},
		{"Graph.Label, Find, of every node", func() error {
			for u := range uint32(g.Nodes()) {
				if found, _ := g.Find(g.Label(u)); found != u {
					return fmt.Errorf("node %d is found as %d", u, found)
				}
			}
			return nil
		}},
		{"gonumgraph.View, Copy", func() error { return failure(gonumgraph.Copy(ctx, gonumgraph.View(g), g.Weighting())) }},
		{"model.Rewired", func() error { return failure(model.Rewired(ctx, g, 1)) }},
	}
}

func measureCalls(ctx context.Context, g *graph.Graph) []call {
	in, scores := centrality.Degree(g, graph.In), make([]float64, g.Nodes())
	for u := range scores {
		scores[u] = in[u] + 1/float64(1+u)
	}
	return []call{
		{"structure.DegreeHistogram", func() error { return never(structure.DegreeHistogram(g, graph.All)) }},
		{"structure.Components", func() error { return failure(structure.Components(ctx, g)) }},
		{"structure.StrongComponents", func() error { return failure(structure.StrongComponents(ctx, g)) }},
		{"structure.BowtieOf", func() error { return failure(structure.BowtieOf(ctx, g)) }},
		{"structure.ClusteringOf", func() error { return failure(structure.ClusteringOf(ctx, g)) }},
		{"structure.WeightedClustering", func() error { return failure(structure.WeightedClustering(ctx, g)) }},
		{"structure.Closure", func() error { return failure(structure.Closure(ctx, g)) }},
		{"structure.Reciprocity", func() error { return never(structure.Reciprocity(g)) }},
		{"structure.Assortativity", func() error { return failure(structure.Assortativity(ctx, g, graph.Out, graph.In)) }},
		{"structure.NeighbourDegrees", func() error { return failure(structure.NeighbourDegrees(ctx, g)) }},
		{"structure.CoreNumbers", func() error { return failure(structure.CoreNumbers(ctx, g)) }},
		{"structure.DistancesOf", func() error { return failure(structure.DistancesOf(ctx, g, structure.Options{})) }},
		{"structure.Diameter", func() error { return failure(structure.Diameter(ctx, g)) }},
		{"centrality.Eigenvector", func() error { return failure(centrality.Eigenvector(ctx, g, centrality.Options{})) }},
		{"centrality.Bonacich", func() error { return failure(centrality.Bonacich(ctx, g, centrality.Options{})) }},
		{"centrality.HITS", func() error { return failure(centrality.HITS(ctx, g)) }},
		{"centrality.Kendall", func() error { return never(centrality.Kendall(in, scores)) }},
		{"centrality.Spearman", func() error { return never(centrality.Spearman(in, scores)) }},
		{"centrality.TopOverlap", func() error { return never(centrality.TopOverlap(in, scores, 100)) }},
		{"centrality.InequalityOf", func() error { return never(centrality.InequalityOf(scores)) }},
		{"tail.NewSample, Running", func() error {
			sample, err := tail.NewSample(scores, nil)
			if err != nil {
				return err
			}
			return never(sample.Running(1))
		}},
		{"fit.Degrees", func() error { return failure(fit.Degrees(ctx, g, 1)) }},
		{"figure.Degrees, Write", func() error {
			return figure.Degrees(structure.DegreeHistogram(g, graph.In), "degree").Write(io.Discard, figure.SVG)
		}},
	}
}

func networkCalls(ctx context.Context, net *graph.Network) []call {
	calls := []call{
		{"structure.Periods", func() error {
			year, err := graph.ParseSpan("1y")
			if err != nil {
				return err
			}
			return failure(structure.Periods(net, year))
		}},
		{"structure.AgeCorrelation", func() error {
			h, err := net.NeedHistory()
			if err != nil {
				return err
			}
			return never(structure.AgeCorrelation(net.Graph, h))
		}},
		{"history.New, Slopes", func() error {
			analysis, err := history.New(net, history.Options{})
			if err != nil {
				return err
			}
			return failure(analysis.Slopes(ctx, history.SlopeOptions{}))
		}},
	}
	for _, format := range []string{"edges", "csv", "graphml", "gexf", "gml", "pajek"} {
		calls = append(calls, call{"graphio.Write, " + format, func() error { return graphio.Write(ctx, io.Discard, format, graphio.DocumentOf(net)) }})
	}
	return calls
}

// survey times every call on one network, and gives "refused" for an error.
func survey(ctx context.Context, path, weights string) (names, cells []string, err error) {
	var opt graphio.Options
	if err := opt.Weights.UnmarshalText([]byte(weights)); err != nil {
		return nil, nil, err
	}
	net, err := graphio.ReadFile(ctx, path, opt)
	if err != nil {
		return nil, nil, err
	}
	for _, calls := range [][]call{graphCalls(ctx, net.Graph), measureCalls(ctx, net.Graph), networkCalls(ctx, net)} {
		for _, c := range calls {
			runtime.GC()
			start := time.Now()
			err := c.run()
			cell := fmt.Sprintf("%.3f", time.Since(start).Seconds())
			if err != nil {
				cell = "refused"
				log.Printf("%s on %s: %v", c.name, filepath.Base(path), err)
			}
			names, cells = append(names, c.name), append(cells, cell)
		}
	}
	return names, cells, nil
}

func main() {
	log.SetFlags(0)
	header, rule := "\n| Seconds |", "| --- |"
	var rows []string
	for _, argument := range os.Args[1:] {
		path, weights, _ := strings.Cut(argument, ":")
		names, cells, err := survey(context.Background(), path, weights)
		if err != nil {
			log.Fatal(err)
		}
		header, rule = header+" "+filepath.Base(path)+" |", rule+" --: |"
		for i, cell := range cells {
			if i == len(rows) {
				rows = append(rows, "| `"+names[i]+"` |")
			}
			rows[i] += " " + cell + " |"
		}
	}
	fmt.Println(strings.Join(append([]string{header, rule}, rows...), "\n"))
}
