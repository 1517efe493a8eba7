package model

import (
	"fmt"
	"strings"
	"testing"

	"github.com/accrete/accrete/graph"
)

// parsed returns the model of a text such as "nonlinear gamma=1.5".
func parsed(t testing.TB, text string) Model {
	t.Helper()
	fields := strings.Fields(text)
	m, err := New(fields[0])
	for _, field := range fields[1:] {
		if name, value, _ := strings.Cut(field, "="); err == nil {
			err = Set(m, name, value)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// BenchmarkStream gives the cost of an edge in each growth model, with nothing written.
func BenchmarkStream(b *testing.B) {
	for _, text := range []string{
		"ba", "ba links=2.5", "price", "price extra=1", "hybrid", "uniform", "simon", "extra-edges", "edge-removal", "node-removal",
		"nonlinear", "nonlinear gamma=1.5", "fitness", "fitness fitness=lognormal:2", "copying", "krapivsky-redner", "krapivsky-redner copy=0.5", "friends", "citations",
	} {
		for _, n := range []int{5e5, 5e6} {
			b.Run(fmt.Sprintf("%s n=%d", text, n), func(b *testing.B) {
				edges := 0.0
				for b.Loop() {
					plan, err := Prepare(b.Context(), parsed(b, text), Options{Nodes: n})
					if err == nil {
						_, err = plan.Stream(b.Context(), func(graph.Batch) error { return nil })
					}
					if err != nil {
						b.Fatal(err)
					}
					edges += plan.edges
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/edges, "ns/edge")
			})
		}
	}
}
