// Package source opens users' files: it undoes compression and decodes text.
package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/parallel"
)

const bufferSize = 1 << 17

// A Stream is the decompressed bytes of an input.
type Stream struct {
	*bufio.Reader
	Name string // for messages

	closers []func()
}

// Open opens a file, or standard input for "-", and reports progress as it is read.
func Open(ctx context.Context, path string) (*Stream, error) {
	if path == "-" {
		return New(ctx, os.Stdin, "stdin", 0)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, named(path, err)
	}
	var size int64
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	closeFile := func() { _ = file.Close() } // nothing was written
	s, err := New(ctx, file, path, size)
	if err != nil {
		closeFile()
		return nil, err
	}
	s.closers = append(s.closers, closeFile)
	return s, nil
}

// New wraps r, which holds size bytes or, for 0, an unknown number. It knows
// gzip, zstd and bzip2 by their first bytes.
func New(ctx context.Context, r io.Reader, name string, size int64) (*Stream, error) {
	task := parallel.Begin(ctx, "reading", size)
	s := &Stream{Reader: bufio.NewReaderSize(&sticky{Reader: counted{r, task}}, bufferSize), Name: name, closers: []func(){task.End}}
	if err := s.decompress(); err != nil {
		s.Close()
		return nil, named(name, err)
	}
	return s, nil
}

func (s *Stream) decompress() error {
	magic, err := s.Peek(10)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var plain unpacked
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		plain.format = "gzip"
		if plain.Reader, err = gzip.NewReader(s.Reader); err != nil {
			return plain.damaged(err)
		}
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")):
		decoder, err := zstd.NewReader(s.Reader)
		if err != nil {
			return err
		}
		plain, s.closers = unpacked{decoder, "zstd"}, append(s.closers, decoder.Close)
	case bytes.HasPrefix(magic, []byte("BZh")) && bytes.HasSuffix(magic, []byte("1AY&SY")):
		plain = unpacked{bzip2.NewReader(s.Reader), "bzip2"}
	default:
		return nil
	}
	s.Reader = bufio.NewReaderSize(&sticky{Reader: plain}, bufferSize)
	return nil
}

// Close releases the input.
func (s *Stream) Close() {
	for _, release := range s.closers {
		release()
	}
}

// Text returns the stream as UTF-8. A byte order mark overrides the named
// encoding. With neither, bytes pass unchanged and the reader must validate them.
func (s *Stream) Text(encoding string) (io.Reader, error) {
	decoder, err := newDecoder(encoding)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(s, decoder), nil
}

// Head returns the start of [Stream.Text] without consuming it. Whatever goes
// wrong is left for reading to report.
func (s *Stream) Head(encoding string) []byte {
	head, _ := s.Peek(bufferSize)
	if decoder, err := newDecoder(encoding); err == nil {
		head, _, _ = transform.Bytes(decoder, head)
	}
	return head
}

func newDecoder(encoding string) (transform.Transformer, error) {
	decoder := transform.Transformer(transform.Nop)
	if encoding != "" {
		found, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fault.Optionf("unknown --encoding %q; try latin1, windows-1250, utf-16le, shift_jis or gbk", encoding)
		}
		if found != unicode.UTF8 { // its decoder would replace bad bytes, and so merge ids
			decoder = found.NewDecoder()
		}
	}
	return unicode.BOMOverride(decoder), nil
}

type counted struct {
	io.Reader
	task *parallel.Task
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.task.Add(n)
	return n, err
}

// sticky repeats an error, which a peek at the stream would otherwise swallow.
type sticky struct {
	io.Reader
	err error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(p)
	}
	return n, s.err
}

// unpacked words a decompressor's errors, and keeps a cut-off stream from
// passing for the end of the file.
type unpacked struct {
	io.Reader
	format string
}

func (u unpacked) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = u.damaged(err)
	}
	return n, err
}

func (u unpacked) damaged(err error) error {
	return fmt.Errorf("the %s data is cut short or damaged (%s); fetch the file again", u.format, err.Error())
}

// named puts the file's name before the bare cause.
func named(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
