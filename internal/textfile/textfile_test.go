package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

func writeFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func compress(t *testing.T, ext, content string) []byte {
	t.Helper()
	var out bytes.Buffer
	var w io.WriteCloser
	var err error
	switch ext {
	case ".gz":
		w = gzip.NewWriter(&out)
	case ".xz":
		w, err = xz.NewWriter(&out)
	case ".zst":
		w, err = zstd.NewWriter(&out)
	}
	if err != nil {
		t.Fatal(err)
	}
	_, err = io.WriteString(w, content)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func readLines(path string) ([]string, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var lines []string
	s := NewScanner(file, path)
	for s.Scan() {
		lines = append(lines, s.Text())
	}
	return lines, s.Err()
}

func TestOpen(t *testing.T) {
	for name, content := range map[string][]byte{
		"plain.txt": []byte("ž\nb"),
		"bom.txt":   []byte("\xef\xbb\xbfž\r\nb\r\n"),
		"le.txt":    []byte("\xff\xfe\x7e\x01\r\x00b\x00"),
		"be.txt":    []byte("\xfe\xff\x01\x7e\x00\n\x00b"),
		"a.GZ":      compress(t, ".gz", "\xef\xbb\xbfž\nb\n"),
		"a.xz":      compress(t, ".xz", "ž\nb\n"),
		"a.zst":     compress(t, ".zst", "ž\nb\n"),
	} {
		if got, err := readLines(writeFile(t, name, content)); err != nil || !slices.Equal(got, []string{"ž", "b"}) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestDamagedArchiveIsAnError(t *testing.T) {
	for ext := range decompressors {
		whole := compress(t, ext, strings.Repeat("some words\n", 100))
		for _, content := range [][]byte{whole[:len(whole)-6], []byte("not an archive at all\n")} {
			if _, err := readLines(writeFile(t, "words"+ext, content)); err == nil || !strings.Contains(err.Error(), "words"+ext) {
				t.Errorf("%s: error %v does not name the file", ext, err)
			}
		}
	}
}

func TestExt(t *testing.T) {
	for path, want := range map[string]string{"cc.300.VEC.gz": ".vec", "a.tsv": ".tsv", "a.zst": "", "-": ""} {
		if got := Ext(path); got != want {
			t.Errorf("Ext(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestBadLineIsNamed(t *testing.T) {
	s := NewScanner(strings.NewReader("a\ncaf\xe9\n"), Stdin)
	for s.Scan() {
	}
	if err := s.Err(); !errors.Is(err, ErrNotUTF8) || !strings.HasPrefix(err.Error(), "standard input, line 2: ") {
		t.Errorf("got %v", err)
	}
}

func TestBuffered(t *testing.T) {
	s := NewScanner(strings.NewReader("a\r\nb\r\nc"), "")
	for _, want := range []bool{true, false, false} {
		if !s.Scan() || s.Buffered() != want {
			t.Errorf("after line %d, Buffered is not %t", s.Line(), want)
		}
	}
}

// FuzzScanner compares the scanner with a plain split, however the input is cut
// into reads.
func FuzzScanner(f *testing.F) {
	for _, seed := range []string{"", "\n", "a\r\nb\rc\n\nd", "\r\r\n\n", "a\nfar too long a line\nb", "\xff\na\x00\nb"} {
		f.Add(seed)
	}
	const limit, bad = 8, "\nbad"
	f.Fuzz(func(t *testing.T, input string) {
		var want []string
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input)) {
			line = strings.TrimSuffix(line, "\n")
			if len(line) > limit || !utf8.ValidString(line) || strings.Contains(line, "\x00") {
				line = bad
			}
			want = append(want, line)
		}
		for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			s := NewScanner(r, "")
			s.MaxLineBytes = limit
			var got []string
			for {
				if s.Scan() {
					got = append(got, s.Text())
				} else if s.Resume() {
					got = append(got, bad)
				} else {
					break
				}
			}
			if !slices.Equal(got, want) || s.Line() != len(want) {
				t.Fatalf("got %q in %d lines, want %q", got, s.Line(), want)
			}
		}
	})
}

func TestShortFirstLineDoesNotWaitForMore(t *testing.T) {
	for _, line := range []string{"a\n", "a\r", "ž\n"} {
		more := iotest.ErrReader(errors.New("read past the line"))
		var after bytes.Buffer
		rest := io.TeeReader(io.MultiReader(strings.NewReader("next"), more), &after)
		s := NewScanner(Decode(io.MultiReader(strings.NewReader(line), rest)), "")
		if !s.Scan() || after.Len() > 0 {
			t.Errorf("%q: read %q too; error %v", line, after.String(), s.Err())
		}
	}
}
