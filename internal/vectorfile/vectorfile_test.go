package vectorfile

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// write makes a folder of files, given as names and contents, and returns the
// path of the first.
func write(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

func raw[T float32 | float64 | int8](values ...T) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return string(data)
}

func npy(descr, shape, data string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", descr, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

var word2vecBinary = "3 2\nThe " + raw[float32](3, 4) + "\nthe " + raw[float32](1, 1) + "\nže " + raw[float32](0, -2) + "\n"

func TestFormatsAgree(t *testing.T) {
	const words = "The\t9\nthe\t5\nže\t1\n"
	for name, path := range map[string]string{
		"word2vec":   write(t, "v.txt", "3 2\nThe 3 4 \nthe 1 1 \nže 0 -2e-1 \n"),
		"GloVe":      write(t, "v.txt", "\ufeffThe 0.3 0.4\r\nnull 0 0\r\nthe 1 1\r\nže\t0\t-2\r\n"),
		"binary":     write(t, "v.bin", word2vecBinary),
		"no newline": write(t, "v.bin", "2 2\nthe "+raw[float32](3, 4)+"že "+raw[float32](0, -2)),
		"folder":     filepath.Dir(write(t, "v.npy", npy("|i1", "3, 2", raw[int8](3, 4, 1, 1, 0, -127)), "words.txt", words)),
		"float64":    write(t, "v.npy", npy("<f8", "3, 2", raw[float64](3, 4, 1, 1, 0, -1)), "words.txt", words),
	} {
		for limit, want := range []string{"&{[the že] 2 [0.6 0.8 0 -1]}", "&{[the] 2 [0.6 0.8]}"} {
			if v, err := Read(path, limit); err != nil || fmt.Sprint(v) != want {
				t.Errorf("%s, limit %d: %v, %v", name, limit, v, err)
			}
		}
	}
}

func TestWordsWithSpacesAndDigits(t *testing.T) {
	v, err := Read(write(t, "v.txt", "1984 1 0\n. . . 0 1\nroute 66 0 1\n"), 0)
	if err != nil || strings.Join(v.Words, "|") != "1984|. . .|route 66" || v.Row(2)[1] != 1 {
		t.Errorf("%v, %v", v, err)
	}
}

func TestFaults(t *testing.T) {
	for want, path := range map[string]string{
		"use the .vec file":                  write(t, "v.bin", "\xba\x16\x4f\x2f\x0c\x00\x00\x00"),
		"line 2: 1 numbers after the word":   write(t, "v.txt", "a 1 2\nb 1\n"),
		"line 2: 3 numbers after the word":   write(t, "v.txt", "a 1 2\nb 0.5 1 2\n"),
		`line 2: "0,5" is not a number`:      write(t, "v.txt", "1 2\na 1 0,5\n"),
		"line 1: the vector holds a value":   write(t, "v.txt", "a 1 NaN\n"),
		"line 1: wanted a word and its":      write(t, "v.txt", "just words\n"),
		"ends after 1 of the 2 vectors":      write(t, "v.txt", "2 2\na 1 2\n"),
		"vectors of 999999999 dimensions":    write(t, "v.txt", "1 999999999\n"),
		"vector 3 of 3: the file is cut":     write(t, "v.bin", word2vecBinary[:len(word2vecBinary)-3]),
		"more data follows":                  write(t, "v.bin", "1"+word2vecBinary[1:]),
		"has 2 rows, but the list beside it": write(t, "v.npy", npy("|i1", "2, 1", "ab"), "words.txt", "a\n"),
		"wanted a row-major matrix":          write(t, "v.npy", npy("<f2", "1, 1", "ab"), "words.txt", "a\n"),
		"0 files are named words.txt*":       write(t, "v.npy", ""),
		"the file has no vectors":            write(t, "v.txt", ""),
	} {
		if _, err := Read(path, 0); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), filepath.Dir(path)) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("2 2\na 1 2\nb 3 4\n", false)
	f.Add(word2vecBinary, false)
	f.Add(npy("<f4", "1, 2", raw[float32](1, 2)), true)
	f.Fuzz(func(t *testing.T, content string, matrix bool) {
		name := "v.txt"
		if matrix {
			name = "v.npy"
		}
		v, err := Read(write(t, name, content, "words.txt", "a\n"), 0)
		if err != nil {
			return
		}
		for i, word := range v.Words {
			squares := 0.0
			for _, x := range v.Row(i) {
				squares += float64(x * x)
			}
			if !(math.Abs(squares-1) < 1e-3) {
				t.Errorf("%q has squared length %g", word, squares)
			}
		}
	})
}
