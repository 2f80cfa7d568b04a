package inference

import "github.com/stemma-nlp/stemma/internal/pack"

// A Pack holds one language's models and word lists.
type Pack = pack.Pack

// OpenPack opens a pack that `stemma train` wrote. Each of its files is read
// and verified when first used.
func OpenPack(dir string) (*Pack, error) { return pack.Open(dir) }
