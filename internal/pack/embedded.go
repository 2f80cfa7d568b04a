package pack

import (
	"embed"
	"path"
	"reflect"
	"unsafe"
)

// MustEmbed opens the pack in folder dir of files. Being part of the program,
// it is not checked against its checksums, and a bad manifest is a panic.
func MustEmbed(files embed.FS, dir string) *Pack {
	data, err := files.ReadFile(path.Join(dir, manifestName))
	if err != nil {
		panic(err)
	}
	p, err := open("built into the program", data, func(name, _ string) func() ([]byte, error) {
		return func() ([]byte, error) { return embeddedBytes(files, path.Join(dir, name)) }
	})
	if err != nil {
		panic(err)
	}
	return p
}

// embeddedBytes returns a file's bytes where they lie in the program. embed.FS
// only offers copies, which for a pack would cost more time and memory than
// the rest of start-up. Should its layout change, a copy is still right, and
// TestEmbeddedFilesAreNotCopied fails.
func embeddedBytes(files embed.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	v := reflect.ValueOf(f)
	for _, field := range []string{"f", "data"} {
		if v = reflect.Indirect(v); v.Kind() == reflect.Struct {
			v = v.FieldByName(field)
		}
		if !v.IsValid() {
			break
		}
	}
	if v.Kind() != reflect.String {
		return files.ReadFile(name)
	}
	return unsafe.Slice(unsafe.StringData(v.String()), v.Len()), nil
}
