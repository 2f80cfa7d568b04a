package batch

import (
	"fmt"
	"runtime/debug"
)

// A Panic carries a panic from the goroutine where it happened to the one that
// asked for the work, where it can be recovered.
type Panic struct {
	Value any
	Stack []byte
}

// Catch calls f and returns its panic, or nil.
func Catch(f func()) (caught *Panic) {
	defer func() {
		if value := recover(); value != nil {
			caught = Recovered(value)
		}
	}()
	f()
	return nil
}

// Recovered wraps what recover has just returned, unless it is wrapped already.
func Recovered(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	return &Panic{Value: value, Stack: debug.Stack()}
}

// Raise panics with p, unless p is nil.
func (p *Panic) Raise() {
	if p != nil {
		panic(p)
	}
}

func (p *Panic) String() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }
