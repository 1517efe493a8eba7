package explain

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/graphio"
	"github.com/accrete/accrete/internal/testenv"
)

func TestDemoRecoversTheTruth(t *testing.T) {
	e, err := Demo(t.Context(), Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range e.Truth { // a 95% interval is four standard errors wide
		if !(math.Abs(p.Estimate-p.True) < p.High-p.Low) {
			t.Errorf("got %+v", p)
		}
	}
	if got := slices.Sorted(slices.Values(e.Mechanisms.Mechanisms)); !slices.Equal(got, []string{"ageing", "degree", "fitness"}) {
		t.Errorf("found the mechanisms %v", got)
	}
	if !strings.Contains(e.Findings[0], "simulated") {
		t.Errorf("the demo opens with %q", e.Findings[0])
	}
}

func findings(t *testing.T, net *graph.Network, err error) string {
	t.Helper()
	var e *Explanation
	if err == nil {
		e, err = Network(t.Context(), net, Options{Seed: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, topic := range []Topic{e.Shape, e.Degrees, e.Growth, e.Leaders, e.Future} {
		all = slices.Concat(all, topic.All(), []string{topic.Sure})
	}
	return strings.Join(all, "\n")
}

func TestTinyNetworksGetNoVerdictAndNoNaN(t *testing.T) {
	for _, edges := range []string{"a a", "a b", "a b\nb c\nc a", "source,target\nb,a\nc,a", "b a 2001-01-01\nc a 2001-01-01", "b a 2001-01-01\nc a 2002-01-01\nc b 2003-01-01"} {
		net, err := graphio.Read(t.Context(), strings.NewReader(edges), "tiny", graphio.Options{})
		text := findings(t, net, err)
		if !strings.Contains(text, "Cannot tell whether it is scale-free") || !strings.Contains(strings.ToLower(text), "cannot tell how") ||
			strings.Contains(text, "NaN") || strings.Contains(text, "undefined") {
			t.Errorf("%q is told:\n%s", edges, text)
		}
	}
}

func TestRealNetworksAreNotOverread(t *testing.T) {
	for file, want := range map[string][]string{
		"formats/konect/out.ucidata-zachary": {"Cannot tell whether it is scale-free", "cannot tell how the network grew", "Node 34 leads"},
		"static/euroroad.edges":              {"Not scale-free", "nothing points to preferential attachment"},
	} {
		net, err := graphio.ReadFile(t.Context(), testenv.Data(t, file), graphio.Options{Undirected: true})
		text := findings(t, net, err)
		for _, phrase := range want {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s is not told %q:\n%s", file, phrase, text)
			}
		}
	}
}
