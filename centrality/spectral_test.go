package centrality

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/testgraph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dense(g *graph.Graph) *mat.Dense {
	return mat.NewDense(g.Nodes(), g.Nodes(), slices.Concat(testgraph.Strengths(g)...))
}

func times(a mat.Matrix, x []float64) []float64 {
	var y mat.VecDense
	y.MulVec(a, mat.NewVecDense(len(x), x))
	return y.RawVector().Data
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func scaledTo(x []float64, norm float64) []float64 {
	return floats.ScaleTo(make([]float64, len(x)), 1/floats.Norm(x, norm), x)
}

// project returns the part of start in the leading eigenspace of a symmetric matrix, the dimension of that,
// and the error that rounding allows, which grows as the next eigenvalue nears.
func project(a *mat.Dense, start []float64) (projection []float64, dimension int, tolerance float64) {
	var (
		eigen   mat.EigenSym
		vectors mat.Dense
	)
	eigen.Factorize(mat.NewSymDense(len(start), a.RawMatrix().Data), true)
	eigen.VectorsTo(&vectors)
	values, projection := eigen.Values(nil), make([]float64, len(start))
	for i, value := range values {
		if v := mat.Col(nil, i, &vectors); math.Abs(value/slices.Max(values)-1) < 1e-12 {
			floats.AddScaled(projection, floats.Dot(v, start), v)
			dimension++
		} else {
			tolerance = max(tolerance, 1e-13/(1-value/slices.Max(values)))
		}
	}
	return projection, dimension, max(1e-13, tolerance)
}

func TestHITSMatchesADenseSolver(t *testing.T) {
	testgraph.Each(t, 300, 40, func(t *testing.T, _ testgraph.Spec, g *graph.Graph) {
		a := dense(g)
		h, err := HITS(t.Context(), g)
		if (err != nil) != (mat.Sum(a) == 0) {
			t.Fatalf("the error is %v with a total strength of %v", err, mat.Sum(a))
		}
		if err != nil {
			return
		}
		var square mat.Dense
		square.Mul(a.T(), a)
		authority, dimension, tolerance := project(&square, times(a.T(), ones(g.Nodes())))
		testgraph.Close(t, "authority", tolerance, h.Authority, scaledTo(authority, 1)...)
		testgraph.Close(t, "hub", tolerance, h.Hub, scaledTo(times(a, authority), 1)...)
		testgraph.Close(t, "multiplicity", 0, []float64{float64(h.Multiplicity)}, float64(dimension))
	})
}
