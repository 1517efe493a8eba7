package graph

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestSmallBuildEqualsTheGeneralOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		nodes, directed := 1+r.IntN(1<<(trial%12)), trial%5 < 2
		small := Builder{Nodes: nodes, Directed: directed}
		general := Builder{Nodes: nodes, KeepDirection: func(*Graph) bool { return directed }}
		for range r.IntN(5 * nodes) {
			u, v := uint32(r.IntN(nodes)), uint32(r.IntN(1+r.IntN(nodes)))
			small.AddEdge(u, v)
			general.AddEdge(u, v)
		}
		if !small.isSmall() || general.isSmall() {
			t.Fatal("both builders take the same path")
		}
		got, err := small.Build(t.Context())
		want, wantErr := general.Build(t.Context())
		if err != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("trial %d: got %+v and %v, want %+v and %v", trial, got, err, want, wantErr)
		}
	}
}
