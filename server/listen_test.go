package server

import (
	"errors"
	"testing"
)

// These tests resolve literal addresses and open no socket.
func TestOnlyLoopbackIsSafe(t *testing.T) {
	for address, safe := range map[string]bool{
		DefaultAddress: true, "[::1]:0": true,
		"": false, ":7410": false, "0.0.0.0:7410": false, "[::]:7410": false,
	} {
		if _, err := resolve(address, false); safe && err != nil || !safe && !errors.Is(err, ErrNotLoopback) {
			t.Errorf("%q: %v", address, err)
		}
		if _, err := resolve(address, true); err != nil {
			t.Errorf("%q, insecure: %v", address, err)
		}
	}
}
