//go:build !purego

package traverse

import (
	"golang.org/x/sys/cpu"

	"github.com/accrete/accrete/graph"
)

// The vector routines give the same bits as the portable ones.
var countPaths, handBack = countPathsGo, handBackGo

func init() {
	if !cpu.X86.HasAVX2 {
		return
	}
	countPaths = func(visits []visit, in *graph.Adjacency, own, nearer []row) {
		countPathsAVX2(visits, in.Offsets, in.Nodes, own, nearer)
	}
	handBack = func(visits []visit, out *graph.Adjacency, own, farther []row, mass []float64, weight *row, total []float64) {
		handBackAVX2(visits, out.Offsets, out.Nodes, own, farther, mass, weight, total)
	}
}

//go:noescape
func countPathsAVX2(visits []visit, offsets, nodes []uint32, own, nearer []row)

//go:noescape
func handBackAVX2(visits []visit, offsets, nodes []uint32, own, farther []row, mass []float64, weight *row, total []float64)
