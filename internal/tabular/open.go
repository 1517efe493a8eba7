package tabular

import (
	"context"
	"io"

	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/source"
)

// OpenFile opens the table at path, or on standard input for "-", whatever its
// compression and format. An empty encoding means UTF-8. The caller must close it.
func OpenFile(ctx context.Context, path, encoding string, spec Spec) (*Table, error) {
	stream, err := source.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	t, err := OpenStream(ctx, stream, encoding, spec)
	if err != nil {
		stream.Close()
		return nil, err
	}
	return t, nil
}

// OpenStream is [OpenFile] for an open stream, which closing the table closes.
func OpenStream(_ context.Context, stream *source.Stream, encoding string, spec Spec) (*Table, error) {
	text, err := stream.Text(encoding)
	if err != nil {
		return nil, err
	}
	t, err := Open(stream.Name, text, spec)
	if err != nil {
		return nil, err
	}
	t.stream = stream
	return t, nil
}

// Close releases the file of a table from [OpenFile].
func (t *Table) Close() {
	if t.stream != nil {
		t.stream.Close()
	}
}

// Lines calls visit on each line of a text that is no table but is cut by
// whitespace, quoted and commented like one. It reports errors at their line.
func Lines(ctx context.Context, name string, text io.Reader, visit func(cells [][]byte) error) error {
	t := &Table{Name: name, input: text, dialect: newDialect(Whitespace)}
	return Scan(parallel.WithWorkers(ctx, 1), t, func(_ *struct{}, rows *Rows) error {
		for rows.Next() {
			if err := visit(rows.Cells); err != nil {
				return err
			}
		}
		return nil
	}, func(*struct{}) error { return nil })
}
