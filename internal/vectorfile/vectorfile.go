// Package vectorfile reads word vectors in the formats that users have them in.
package vectorfile

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// MaxDim is the most dimensions that a vector may have.
const MaxDim = 16384

// Vectors holds a vector of unit length for each word.
type Vectors struct {
	Words []string // distinct text.Keys, in file order
	Dim   int
	Data  []float32 // len(Words) rows of Dim values
}

// Row returns the vector of Words[i].
func (v *Vectors) Row(i int) []float32 { return v.Data[i*v.Dim : (i+1)*v.Dim] }

// Read returns the vectors of the first limit words at path, or all if limit is
// 0. The file, which may be compressed, is word2vec text or binary, GloVe text,
// fastText .vec, or a NumPy matrix with a words.txt beside it; a folder stands
// for the matrix in it. Of spellings with one key the first is kept, and a
// vector of zeros is left out.
func Read(path string, limit int) (*Vectors, error) {
	read := readWord2vec
	if info, err := os.Stat(path); err == nil && info.IsDir() || textfile.Ext(path) == ".npy" {
		read = readMatrix
	}
	c := collector{limit: limit, seen: map[string]bool{}}
	if err := read(path, &c); err != nil {
		return nil, err
	}
	if len(c.Words) == 0 {
		return nil, fmt.Errorf("%s: the file has no vectors", textfile.Name(path))
	}
	return &c.Vectors, nil
}

// A collector gathers the rows of any format.
type collector struct {
	Vectors
	limit int
	seen  map[string]bool
}

func (c *collector) full() bool { return c.limit > 0 && len(c.Words) >= c.limit }

func (c *collector) setDim(dim int) error {
	if dim < 1 || dim > MaxDim {
		return fmt.Errorf("vectors of %d dimensions; wanted 1 to %d", dim, MaxDim)
	}
	c.Dim = dim
	return nil
}

func (c *collector) add(word string, row []float32) error {
	squares := 0.0
	for _, x := range row {
		squares += float64(x) * float64(x) // exact, so fusing cannot change it
	}
	if math.IsNaN(squares) || math.IsInf(squares, 0) {
		return errors.New("the vector holds a value that is not a finite number")
	}
	key := text.Key(word)
	if squares == 0 || key == "" || c.seen[key] {
		return nil
	}
	key = strings.Clone(key) // or it would keep its whole line in memory
	c.seen[key] = true
	c.Words = append(c.Words, key)
	scale := 1 / math.Sqrt(squares)
	for _, x := range row {
		c.Data = append(c.Data, float32(float64(x)*scale))
	}
	return nil
}
