package centrality_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/graph"
)

// path returns the graph 0 – 1 – 2 – 3 – 4.
func path(directed bool) *graph.Graph {
	g, err := graph.FromEdges(context.Background(), 5, directed, [][2]uint32{{0, 1}, {1, 2}, {2, 3}, {3, 4}})
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func ExampleRank() {
	ranking, err := centrality.Rank(context.Background(), path(false), []string{"closeness", "degree"}, centrality.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("order", ranking.Order)
	for _, s := range ranking.Scores {
		fmt.Printf("%s %.3g, centralization %.3f\n", s.Measure, s.Values, *s.Centralization)
	}
	// Output:
	// order [2 1 3 0 4]
	// closeness [0.4 0.571 0.667 0.571 0.4], centralization 0.422
	// degree [1 2 2 2 1], centralization 0.167
}

func ExampleBetweenness() {
	fmt.Println(centrality.Betweenness(context.Background(), path(false), centrality.Options{Scale: centrality.Raw}))
	// Output: [0 3 4 3 0] <nil>
}

// A walker who starts at node 0 and never restarts is at node 3 after three steps.
func ExamplePageRank() {
	opt := centrality.Options{Restart: []uint32{0}, Damping: new(1.0), Steps: new(3)}
	fmt.Println(centrality.PageRank(context.Background(), path(true), opt))
	// Output: [0 0 0 1 0] <nil>
}

// Each shard could run on a machine of its own.
func ExampleSumPaths() {
	ctx, g, by := context.Background(), path(true), []string{"betweenness"}
	opt := centrality.Options{Exact: true, Scale: centrality.Raw}
	for shard := range 3 {
		sums, err := centrality.SumPaths(ctx, g, by, opt, shard, 3)
		if err != nil {
			log.Fatal(err)
		}
		if opt.Paths == nil {
			opt.Paths = sums
		} else if err := opt.Paths.Merge(sums); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(centrality.Betweenness(ctx, g, opt))
	// Output: [0 3 4 3 0] <nil>
}

func ExampleKendall() {
	fmt.Printf("%.3f\n", centrality.Kendall([]float64{1, 2, 3, 4}, []float64{1, 3, 2, 4}))
	// Output: 0.667
}

// On a path of n nodes, node k scores in proportion to sin(kπ/(n+1)).
func ExampleEigenvector() {
	scores, err := centrality.Eigenvector(context.Background(), path(false), centrality.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", scores)
	// Output: [0.2887 0.5000 0.5774 0.5000 0.2887]
}
