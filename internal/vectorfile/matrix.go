package vectorfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/stemma-nlp/stemma/internal/table"
	"github.com/stemma-nlp/stemma/internal/textfile"
)

// readMatrix reads a .npy file, or the one in a folder, whose row i belongs to
// line i of the words.txt beside it.
func readMatrix(path string, c *collector) (err error) {
	if textfile.Ext(path) != ".npy" {
		if path, err = onlyFile(path, "*.npy*"); err != nil {
			return err
		}
	}
	wordsPath, err := onlyFile(filepath.Dir(path), "words.txt*")
	if err != nil {
		return err
	}
	words, err := readRowNames(wordsPath)
	if err != nil {
		return err
	}
	file, err := textfile.OpenBytes(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := readNPY(bufio.NewReader(file), words, c); err != nil {
		return fmt.Errorf("%s: %w", path, explainEOF(err))
	}
	return nil
}

func onlyFile(folder, pattern string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var found []string
	for _, entry := range entries {
		if ok, _ := filepath.Match(pattern, entry.Name()); ok {
			found = append(found, entry.Name())
		}
	}
	if len(found) != 1 {
		return "", fmt.Errorf("%s: %d files are named %s; wanted one", folder, len(found), pattern)
	}
	return filepath.Join(folder, found[0]), nil
}

// readRowNames returns the first field of each line that has one.
func readRowNames(path string) ([]string, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var words, fields []string
	s := textfile.NewScanner(file, path)
	for s.Scan() {
		if fields = table.Tab.Split(fields[:0], s.Text()); len(fields) > 0 {
			words = append(words, fields[0])
		}
	}
	return words, s.Err()
}

// An element is a type of number in a binary file.
type element struct {
	bytes int
	value func([]byte) float32
}

func (e element) decode(row []float32, raw []byte) {
	for i := range row {
		row[i] = e.value(raw[i*e.bytes:])
	}
}

var (
	float32s = element{4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }}
	// npyElements are keyed by NumPy's names for them.
	npyElements = map[string]element{
		"|i1": {1, func(b []byte) float32 { return float32(int8(b[0])) }},
		"<f4": float32s,
		"<f8": {8, func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) }},
	}
	npyHeader = regexp.MustCompile(`'descr': '([^']*)', 'fortran_order': False, 'shape': \((\d{1,9}), (\d{1,9})\)`)
)

func readNPY(r io.Reader, words []string, c *collector) error {
	const magic = "\x93NUMPY\x01\x00"
	start := make([]byte, len(magic)+2)
	if _, err := io.ReadFull(r, start); err != nil {
		return err
	}
	if !strings.HasPrefix(string(start), magic) {
		return errors.New("not a NumPy file of format 1.0")
	}
	header := make([]byte, binary.LittleEndian.Uint16(start[len(magic):]))
	if _, err := io.ReadFull(r, header); err != nil {
		return err
	}
	match := npyHeader.FindStringSubmatch(string(header))
	if match == nil || npyElements[match[1]].value == nil {
		return fmt.Errorf("wanted a row-major matrix of int8, float32 or float64; found %.100q", strings.TrimSpace(string(header)))
	}
	element := npyElements[match[1]]
	rows, _ := strconv.Atoi(match[2]) // the pattern admits nine digits at most
	dim, _ := strconv.Atoi(match[3])
	if rows != len(words) {
		return fmt.Errorf("the matrix has %d rows, but the list beside it has %d words", rows, len(words))
	}
	if err := c.setDim(dim); err != nil {
		return err
	}
	raw, row := make([]byte, dim*element.bytes), make([]float32, dim)
	for i := 0; i < rows && !c.full(); i++ {
		if _, err := io.ReadFull(r, raw); err != nil {
			return err
		}
		element.decode(row, raw)
		if err := c.add(words[i], row); err != nil {
			return fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	return nil
}
