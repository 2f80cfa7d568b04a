package conllu

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/stemma-nlp/stemma/internal/textfile"
)

// MaxSentenceBytes is the size of the largest sentence that is read: some
// million words.
const MaxSentenceBytes = 128 << 20

// blockBytes is the usual size of a block.
const blockBytes = 64 << 10

// A Reader cuts its input into blocks at blank lines, and holds one at a time.
type Reader struct {
	scanner *bufio.Scanner
	file    string
	line    int
	// searched is how much of the pending input is known to end no sentence.
	searched int
}

// NewReader reads from r, which errors will call file.
func NewReader(r io.Reader, file string) *Reader {
	reader := &Reader{scanner: bufio.NewScanner(r), file: file, line: 1}
	reader.scanner.Buffer(make([]byte, blockBytes), MaxSentenceBytes)
	reader.scanner.Split(reader.split)
	return reader
}

// Next returns the whole sentences that have arrived, and waits only when
// there is none. It returns io.EOF after the last block.
func (r *Reader) Next() (Block, error) {
	more := r.scanner.Scan()
	err := r.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("no blank line ends this sentence within %d MB", MaxSentenceBytes>>20)
	}
	// After a failed read, what is left is only part of a sentence.
	if err != nil && (!more || lastBlankLineEnd(r.scanner.Bytes(), 0) == 0) {
		return Block{}, &textfile.LineError{Name: r.file, Line: r.line, Err: err}
	}
	if !more {
		return Block{}, io.EOF
	}
	b := Block{Text: r.scanner.Text(), File: r.file, Line: r.line}
	r.line += strings.Count(b.Text, "\n")
	return b, nil
}

func (r *Reader) split(data []byte, atEOF bool) (int, []byte, error) {
	end := lastBlankLineEnd(data, r.searched)
	if end == 0 && atEOF {
		end = len(data)
	}
	r.searched = len(data) - end
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// lastBlankLineEnd returns the end of the last blank line whose line break
// lies at or after from, or zero.
func lastBlankLineEnd(data []byte, from int) int {
	for end := from + bytes.LastIndexByte(data[from:], '\n') + 1; end > from; {
		start := bytes.LastIndexByte(data[:end-1], '\n') + 1
		if isBlank(data[start:end]) {
			return end
		}
		end = start
	}
	return 0
}

// ReadAll returns the sentences of r that have words. It stops at the first
// malformed one.
func ReadAll(r io.Reader, file string) ([]Sentence, error) {
	var sentences []Sentence
	reader := NewReader(r, file)
	for {
		block, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return sentences, nil
		}
		if err != nil {
			return nil, err
		}
		for s, err := range block.Sentences() {
			if err != nil {
				return nil, err
			}
			if len(s.Words) > 0 {
				sentences = append(sentences, s)
			}
		}
	}
}

// ReadFile is ReadAll for a file, which may be compressed.
func ReadFile(path string) ([]Sentence, error) {
	f, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadAll(f, textfile.Name(path))
}
