// Package textfile opens the files that users bring and reads them by line.
package textfile

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns what an error message calls the file at path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// Open returns the text of the file at path as UTF-8: OpenBytes, then Decode.
func Open(path string) (io.ReadCloser, error) {
	file, err := OpenBytes(path)
	if err != nil {
		return nil, err
	}
	return readCloser{Decode(file), file.Close}, nil
}

// Decode drops a leading byte order mark from r, and converts the text to
// UTF-8 if the mark is that of UTF-16. Other bytes pass unchanged, valid or not.
func Decode(r io.Reader) io.Reader {
	return &decoder{source: bufio.NewReader(r)}
}

type decoder struct {
	source *bufio.Reader
	text   io.Reader
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.text == nil {
		first, err := d.source.Peek(1)
		if err != nil {
			return 0, err
		}
		// BOMOverride waits for three bytes, which would leave a pipe that sends
		// "a\n" without its answer. No mark starts with an ASCII byte.
		if d.text = d.source; first[0] >= utf8.RuneSelf {
			d.text = transform.NewReader(d.source, unicode.BOMOverride(transform.Nop))
		}
	}
	return d.text.Read(p)
}

// OpenBytes returns the content of the file at path, decompressed if its name
// ends in .gz, .xz or .zst. Closing the result leaves standard input open.
func OpenBytes(path string) (io.ReadCloser, error) {
	if path == Stdin {
		return io.NopCloser(os.Stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	decompress, ok := decompressors[extension(path)]
	if !ok {
		return file, nil
	}
	content, err := decompress(bufio.NewReaderSize(file, bufferBytes))
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: not a valid %s file: %w", path, extension(path), err)
	}
	return readCloser{content, func() error {
		_ = content.Close() // repeats an error that Read has returned
		return file.Close()
	}}, nil
}

// Ext returns the extension of path in lower case, past any that stands for
// compression: ".vec" for "cc.en.300.VEC.gz".
func Ext(path string) string {
	if ext := extension(path); decompressors[ext] == nil {
		return ext
	}
	return extension(strings.TrimSuffix(path, filepath.Ext(path)))
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

var decompressors = map[string]func(io.Reader) (io.ReadCloser, error){
	".gz": func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) },
	".xz": func(r io.Reader) (io.ReadCloser, error) {
		content, err := xz.NewReader(r)
		return io.NopCloser(content), err
	},
	".zst": func(r io.Reader) (io.ReadCloser, error) {
		content, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return content.IOReadCloser(), nil
	},
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }
