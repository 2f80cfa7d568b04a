package vectorfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stemma-nlp/stemma/internal/textfile"
)

const (
	fastTextMagic = 793712314
	sniffBytes    = 64 << 10
)

// readWord2vec reads the text formats and the binary one, which start alike.
func readWord2vec(path string, c *collector) error {
	file, err := textfile.OpenBytes(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r, name := bufio.NewReaderSize(file, sniffBytes), textfile.Name(path)
	start, err := r.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w", name, err)
	}
	if len(start) >= 4 && binary.LittleEndian.Uint32(start) == fastTextMagic {
		return fmt.Errorf("%s: this is a fastText model, not a file of vectors; use the .vec file that comes with it", name)
	}
	first, body, _ := bytes.Cut(start, []byte("\n"))
	count, dim, ok := parseHeader(string(first))
	if !ok || !isBinary(body, dim) {
		return readText(textfile.NewScanner(textfile.Decode(r), path), c)
	}
	_, _ = r.Discard(len(first) + 1) // buffered by Peek
	if err := readBinary(r, count, dim, c); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// parseHeader reads the line "count dim".
func parseHeader(line string) (count, dim int, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 2 {
		return 0, 0, false
	}
	count, countErr := strconv.Atoi(fields[0])
	dim, dimErr := strconv.Atoi(fields[1])
	return count, dim, countErr == nil && dimErr == nil
}

// isBinary reports whether the bytes after the first word are raw floats.
func isBinary(body []byte, dim int) bool {
	line, _, _ := bytes.Cut(bytes.TrimSpace(body), []byte("\n"))
	if dim < 1 || dim > MaxDim {
		return false
	}
	if _, err := parseRow(string(line), make([]float32, dim)); err == nil {
		return false
	}
	_, values, _ := bytes.Cut(body, []byte(" "))
	return bytes.ContainsFunc(values[:min(len(values), 4*dim)], func(r rune) bool {
		return r == utf8.RuneError || r < ' ' && r != '\t' && r != '\n' && r != '\r'
	})
}

func readBinary(r *bufio.Reader, count, dim int, c *collector) error {
	if err := c.setDim(dim); err != nil {
		return err
	}
	raw, row := make([]byte, 4*dim), make([]float32, dim)
	for i := 0; i < count && !c.full(); i++ {
		spelling, err := r.ReadSlice(' ')
		word := strings.TrimSpace(string(spelling))
		if err == nil {
			_, err = io.ReadFull(r, raw)
		}
		// word2vec cuts a long word at a byte, which may be inside a character.
		if err == nil && utf8.ValidString(word) {
			float32s.decode(row, raw)
			err = c.add(word, row)
		}
		if err != nil {
			return fmt.Errorf("vector %d of %d: %w", i+1, count, explainEOF(err))
		}
	}
	if c.full() {
		return nil
	}
	rest, err := io.ReadAll(io.LimitReader(r, sniffBytes))
	if len(bytes.TrimSpace(rest)) > 0 {
		return fmt.Errorf("more data follows the %d vectors that the header announces", count)
	}
	return err
}

func explainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short")
	}
	return err
}
