package tabular

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	sampleRows = 500
	maxTitle   = 30 // rows above a header
)

// A reading is the head of a file as one dialect cuts it.
type reading struct {
	dialect
	rows     [][]string
	starts   []int // where each row starts in the head, and where the last ends
	comments [][]byte
	above    []int // how many comments precede each row, and the end
	width    int   // the commonest number of cells, among rows that are wide enough
	covered  int   // the rows of that width
	header   int   // the row that the caller knows as a header, or -1
}

func read(head []byte, d dialect, spec Spec) *reading {
	r := &reading{dialect: d, header: -1}
	rows := Rows{dialect: d, text: head, onNote: func(line []byte) { r.comments = append(r.comments, line) }}
	counts := map[int]int{}
	for len(r.rows) < sampleRows && rows.Next() {
		row := make([]string, len(rows.Cells))
		for i, cell := range rows.Cells {
			row[i] = string(cell)
		}
		if r.header < 0 && len(r.rows) < maxTitle && spec.knows(row) {
			r.header = len(r.rows)
		}
		r.rows, r.starts, r.above = append(r.rows, row), append(r.starts, rows.rowStart), append(r.above, len(r.comments))
		if counts[len(row)]++; len(row) >= max(spec.MinWidth, 1) && counts[len(row)] >= r.covered {
			r.width, r.covered = len(row), counts[len(row)]
		}
	}
	if rows.err != nil { // the scan reports it, at its line
		rows.position = rows.rowStart
	}
	r.starts, r.above = append(r.starts, rows.position), append(r.above, len(r.comments))
	return r
}

func hasRows(head []byte) bool {
	rows := Rows{dialect: newDialect(Whitespace), text: head}
	rows.Next() // may be a header or a title
	return rows.Next() || rows.err != nil
}

func (s Spec) knows(cells []string) bool {
	return s.IsHeader != nil && len(cells) >= s.MinWidth && s.IsHeader(Names(cells))
}

// Name reduces a column's name to its letters and digits, in lower case.
func Name(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}

// Names applies [Name] to a header.
func Names(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = Name(cell)
	}
	return names
}

// chooseReading prefers the separator under which the header makes sense, then
// the first that cuts most rows alike. Whitespace comes last, since names hold spaces.
func chooseReading(head []byte, spec Spec) *reading {
	if spec.Separator != 0 {
		return read(head, newDialect(spec.Separator), spec)
	}
	spaced := read(head, newDialect(Whitespace), spec)
	var regular *reading
	for _, separator := range []byte("\t;,|") {
		if bytes.IndexByte(head, separator) < 0 {
			continue
		}
		r := read(head, newDialect(separator), spec)
		if r.width < 2 || r.isReallySpaced(spaced) {
			continue
		}
		if r.header >= 0 && len(r.rows[r.header]) > 1 {
			return r
		}
		if regular == nil && (2*r.covered > len(r.rows) || r.covered >= spaced.covered) {
			regular = r
		}
	}
	if regular == nil || spaced.header >= 0 && spaced.width > 1 && len(spaced.rows[spaced.header]) == spaced.width {
		return spaced
	}
	return regular
}

// isReallySpaced reports whether r's separator is only part of a table cut by
// whitespace: tabs mixed with spaces or used to align, or decimal commas.
func (r *reading) isReallySpaced(spaced *reading) bool {
	if spaced.covered < r.covered || len(spaced.rows) == 0 {
		return false
	}
	last := spaced.rows[len(spaced.rows)-1]
	switch r.separator {
	case '\t':
		return spaced.covered > r.covered+maxTitle/10 && spaced.width > 1 ||
			spaced.covered > r.covered && spaced.covered == len(spaced.rows) ||
			spaced.width > r.width && all(last, IsNumber)
	case ',':
		return spaced.width > 2 && len(last) > 2 && !strings.Contains(last[0]+last[1], ",") &&
			all(last[2:], func(cell string) bool { return !strings.Contains(cell, ",") || IsNumber(cell) })
	}
	return false
}

func all(cells []string, test func(string) bool) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !test(cell) })
}

var (
	datePattern  = regexp.MustCompile(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}$`)
	clockPattern = regexp.MustCompile(`^\d{1,2}:\d\d`)
)

// refine returns the reading again if its rows show hashtags as ids, or dates
// whose time of day a space has cut off.
func (r *reading) refine(head []byte, spec Spec) *reading {
	d := r.dialect
	if d.separator == '\t' {
		d.tabWidth = r.width
	}
	lines := slices.Clone(r.rows)
	for _, comment := range r.comments {
		if isHashID(comment) {
			lines = append(lines, r.cut(comment[1:]))
		}
	}
	for _, row := range lines {
		for i := 1; i < len(row); i++ {
			d.hashIDs = d.hashIDs || (len(row) == r.width || r.covered < 2) && isHashID([]byte(row[i]))
			if d.separator == Whitespace && datePattern.MatchString(row[i-1]) && clockPattern.MatchString(row[i]) {
				d.clockCell = cmp.Or(d.clockCell, i)
			}
		}
	}
	if d == r.dialect {
		return r
	}
	return read(head, d, spec)
}

// cut returns the cells of one line.
func (d dialect) cut(line []byte) []string {
	if rows := read(line, d, Spec{}).rows; len(rows) > 0 {
		return rows[0]
	}
	return nil
}

// examine finds the dialect, title and header, and returns where the rows start.
func (t *Table) examine(head []byte, spec Spec) (start int, err error) {
	r := chooseReading(head, spec).refine(head, spec)
	if r.header >= 0 && r.isData(r.header) {
		r.header = -1
	}
	first := r.header + 1
	if r.header < 0 {
		if first, err = r.skipTitle(head, spec); err != nil {
			return 0, err
		}
	}
	t.dialect, t.Width, t.Sample = r.dialect, r.width, r.rows[first:]
	for _, comment := range r.comments[:r.above[first]] {
		t.Comments = append(t.Comments, string(comment))
	}
	for i := range first {
		if line := head[r.starts[i]:]; i != r.header {
			t.Title = append(t.Title, string(line[:lineLength(line)]))
		}
	}
	if r.header >= 0 {
		t.setHeader(r.rows[r.header])
	} else {
		t.findCommentHeader(spec)
	}
	return r.starts[first], nil
}

// skipTitle returns the first row of a table with no known header. Rows of
// another width are a title, and a row of words above numbers is a header.
func (r *reading) skipTitle(head []byte, spec Spec) (first int, err error) {
	if r.covered == 0 {
		return 0, nil
	}
	for ; first < len(r.rows); first++ {
		row := r.rows[first]
		filled := len(row) - count(row, "")
		switch {
		case len(row) != r.width || filled < min(spec.MinWidth, r.width):
			if first >= maxTitle || filled > 1 && r.recurs(row[0], first) || filled > 1 && r.recurs(row[1], first) && IsNumber(row[0]) == IsNumber(row[1]) {
				err = fmt.Errorf("found %d fields, but most rows have %d; mend the row, or start it with # if it is a title", filled, r.width)
				return 0, &rowError{countLines(head[:r.starts[first]]), err}
			}
		case first < maxTitle && r.namesColumns(first):
			r.header = first
		default:
			return first, nil
		}
	}
	return first, nil
}

func count(cells []string, value string) (n int) {
	for _, cell := range cells {
		if cell == value {
			n++
		}
	}
	return n
}

// namesColumns reports whether a row of unknown words is a header: it stands
// over a column of numbers or dates, or leaves an index column unnamed.
func (r *reading) namesColumns(i int) bool {
	row, below := r.rows[i], r.rows[i+1:]
	if row[0] == "" && len(row) > 2 && count(row, "") == 1 && len(below) > 0 && IsNumber(below[0][0]) {
		return true
	}
	if slices.ContainsFunc(row, startsAsNumber) || r.isData(i) {
		return false
	}
	if len(below) > 1 && !slices.ContainsFunc(below[0], startsAsNumber) { // a title may be as wide as its header
		below = below[1:]
	}
	for column, name := range row {
		if len(below) > 0 && !IsMissing(name) && !slices.ContainsFunc(below, func(cells []string) bool {
			return column < len(cells) && !startsAsNumber(cells[column]) && !IsMissing(cells[column])
		}) && slices.ContainsFunc(below, func(cells []string) bool { return column < len(cells) && startsAsNumber(cells[column]) }) {
			return true
		}
	}
	return false
}

func startsAsNumber(cell string) bool {
	return IsNumber(cell) || len(cell) > 5 && IsNumber(cell[:1]) && strings.ContainsAny(cell[:5], "-/.")
}

// isData reports whether a row that reads like a header is a row after all,
// as "node1 node2" is above "node2 node3".
func (r *reading) isData(i int) bool {
	row := r.rows[i]
	stem := func(cell string) string { return strings.TrimRight(cell, "0123456789") }
	if len(row) > 1 && stem(row[0]) == stem(row[1]) && i+1 < len(r.rows) && stem(r.rows[i+1][0]) == stem(row[0]) {
		return true
	}
	known := i == r.header
	for _, cell := range row[:min(2, len(row))] {
		if r.recurs(cell, i) != known {
			return !known
		}
	}
	return known && len(row) > 1 && slices.ContainsFunc(row, IsNumber)
}

// recurs reports whether a cell of row i turns up in another kind of row below.
func (r *reading) recurs(cell string, i int) bool {
	return cell != "" && slices.ContainsFunc(r.rows[i+1:], func(row []string) bool {
		return len(row) == r.width && slices.Contains(row, cell) && !slices.Equal(row, r.rows[i])
	})
}

// setHeader also lines up the header of R's write.table, which does not name
// its column of row names.
func (t *Table) setHeader(header []string) {
	numbered := len(t.Sample) > 0 && t.Sample[0][0] == "1" && (len(t.Sample) == 1 || t.Sample[1][0] == "2")
	if numbered && !slices.ContainsFunc(t.Sample, func(row []string) bool { return len(row) != len(header)+1 || row[len(header)] == "" }) && t.quotedRowNames() {
		header = append([]string{""}, header...)
	}
	t.Header, t.Width = header, len(header)
}

func (t *Table) quotedRowNames() bool {
	return bytes.Contains(t.pending[:min(len(t.pending), pieceSize)], []byte("\n\"1\""))
}

// findCommentHeader takes a header from a comment, as SNAP and Netzschleuder write it.
func (t *Table) findCommentHeader(spec Spec) {
	for _, comment := range slices.Backward(t.Comments) {
		line := []byte(strings.TrimLeft(comment, "#% "))
		for _, d := range []dialect{t.dialect, newDialect(Whitespace)} {
			if cells := d.cut(line); len(cells) == t.Width && spec.knows(cells) {
				t.Header = cells
				return
			}
		}
	}
}

// Column returns the cells of the sample in a column, without the missing ones.
func (t *Table) Column(column int) []string {
	var cells []string
	for _, row := range t.Sample {
		if column < len(row) && !IsMissing(row[column]) {
			cells = append(cells, row[column])
		}
	}
	return cells
}

// Find returns the column whose header has the earliest of the given names, or -1.
func (t *Table) Find(names ...string) int {
	header := Names(t.Header)
	for _, name := range names {
		if column := slices.Index(header, name); column >= 0 {
			return column
		}
	}
	return -1
}
