package graphio

import (
	"errors"
	"fmt"

	"github.com/accrete/accrete/internal/words"
)

// A matrix reads the cells of an adjacency matrix row by row, wherever its
// lines break. Rows are sources, cells are weights, and ids start at 1.
type matrix struct {
	*collector
	rows, columns int
	offset        int // the ids before that of the first column
	row, column   int // of the next cell
}

// newMatrix is for n nodes. If left is positive, the rows are the first left
// nodes and the columns the others.
func newMatrix(c *collector, n, left int) *matrix {
	if left > 0 {
		return &matrix{collector: c, rows: left, columns: n - left, offset: left}
	}
	return &matrix{collector: c, rows: n, columns: n}
}

func (m *matrix) full() bool { return m.row >= m.rows || m.columns == 0 }

func (m *matrix) read(cells [][]byte) error {
	for _, cell := range cells {
		if m.full() {
			return fmt.Errorf("the matrix has more than its %d by %d cells", m.rows, m.columns)
		}
		if err := m.addCell(cell); err != nil {
			return err
		}
		if m.column++; m.column == m.columns {
			m.row, m.column = m.row+1, 0
		}
	}
	return nil
}

func (m *matrix) addCell(cell []byte) (err error) {
	if string(cell) == "0" {
		return nil
	}
	l := newLink()
	l.from, l.to, l.undirected = uint32(1+m.row), uint32(1+m.offset+m.column), m.offset > 0
	if l.weight, err = parseWeight(cell); err != nil || !(l.weight > 0 || l.weight < 0) {
		return err
	}
	return m.addLink(l)
}

func (m *matrix) checkFull() error {
	if m == nil || m.full() {
		return nil
	}
	return errors.New("the matrix ends after " + words.Count(m.row, "whole row") + " of " + words.Int(m.rows) + "; is the file cut short?")
}
