package client_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/client"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/internal/servertest"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/server"
)

func TestAnswersAreTheEngines(t *testing.T) {
	engine := servertest.Engine{}
	c := servertest.Start(t, engine, server.Config{Threads: 2}).Client
	word := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"the", "caf\xe9", strings.Repeat("long", 5000)}))
	rapid.Check(t, func(t *rapid.T) {
		words := slices.Repeat(rapid.SliceOfN(word, 0, 8).Draw(t, "words"), rapid.SampledFrom([]int{1, 1, 1, 1, 1, 40}).Draw(t, "repeats"))
		items, opts := servertest.Agents(words...), morph.Options{Top: rapid.IntRange(0, 1).Draw(t, "top")}
		want, _ := engine.Derive(t.Context(), opts, items)
		if got, err := c.Derive(t.Context(), opts, items); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("Derive gave %v, %v; want %v", got, err, want)
		}
		i := 0
		for answer, err := range c.DeriveSeq(t.Context(), opts, slices.Values(items)) {
			if err != nil || answer.Item != items[i] || !reflect.DeepEqual(answer.Result, want[i]) {
				t.Fatalf("DeriveSeq gave %v, %v; want %v", answer, err, want[i])
			}
			i++
		}
		if i != len(items) {
			t.Fatalf("DeriveSeq answered %d of %d items", i, len(items))
		}
	})
}

func TestAnItemTooLargeToSendIsRefusedAlone(t *testing.T) {
	c := servertest.Start(t, servertest.Engine{}, server.Config{}).Client
	got, err := c.Derive(t.Context(), morph.Options{}, servertest.Agents("sing", strings.Repeat("x", 5<<20), "act"))
	if err != nil || !errors.Is(got[1].Err, morph.ErrTooLarge) || got[0].Candidates[0].Word != "singer" || got[2].Candidates[0].Word != "acter" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSeqAnswersBeforeTheInputGoesOn(t *testing.T) {
	c := servertest.Start(t, servertest.Engine{}, server.Config{}).Client
	next := make(chan string, 1)
	defer close(next)
	next <- "x"
	items := func(yield func(morph.DeriveItem) bool) {
		for word := range next {
			if !yield(servertest.Agents(word)[0]) {
				return
			}
		}
	}
	for answer, err := range c.DeriveSeq(t.Context(), morph.Options{}, items) {
		if err != nil {
			t.Fatal(err)
		}
		if answer.Candidates[0].Word == "xererer" {
			return
		}
		next <- answer.Candidates[0].Word
	}
	t.Error("the sequence ended by itself")
}

func TestCancellingStopsTheServersWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := servertest.Start(t, servertest.Engine{OnCall: func(ctx context.Context, items []morph.DeriveItem) error {
		if items[0].Word == "hang" {
			cancel()
			<-ctx.Done()
		}
		return ctx.Err()
	}}, server.Config{Threads: 1}).Client
	if _, err := c.Derive(ctx, morph.Options{}, servertest.Agents("hang")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want Canceled", err)
	}
	// The only worker must have come free.
	if _, err := c.Derive(t.Context(), morph.Options{}, servertest.Agents("sing")); err != nil {
		t.Error(err)
	}
}

func TestCallErrorsKeepTheirKindAndStatus(t *testing.T) {
	c := servertest.Start(t, servertest.Engine{OnCall: func(context.Context, []morph.DeriveItem) error {
		return fmt.Errorf("%w: derive.bin", morph.ErrDamagedPack)
	}}, server.Config{}).Client
	items := servertest.Agents(make([]string, 1000)...)
	if _, err := c.Derive(t.Context(), morph.Options{}, items); !errors.Is(err, morph.ErrDamagedPack) || status.Code(err) != codes.DataLoss {
		t.Errorf("a damaged pack gave %v", err)
	}
	if _, err := c.Derive(t.Context(), morph.Options{Top: -1}, items); !errors.Is(err, morph.ErrInvalid) {
		t.Errorf("a negative Top gave %v", err)
	}
}

func TestOneStreamServesManyCallsAndIsReplacedWhenLost(t *testing.T) {
	first := servertest.Start(t, servertest.Engine{}, server.Config{})
	second := servertest.Start(t, servertest.Engine{}, server.Config{})
	var address atomic.Pointer[string]
	var opened atomic.Int32
	address.Store(&first.Address)
	c, err := client.New(first.Address,
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", *address.Load())
		}),
		grpc.WithStreamInterceptor(func(ctx context.Context, desc *grpc.StreamDesc, cc *grpc.ClientConn, method string, open grpc.Streamer, opts ...grpc.CallOption) (grpc.ClientStream, error) {
			opened.Add(1)
			return open(ctx, desc, cc, method, opts...)
		}))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for restarts := range int32(2) {
		for range 10 {
			if _, err := c.Derive(t.Context(), morph.Options{}, servertest.Agents("sing")); err != nil {
				t.Fatal(err)
			}
		}
		if opened.Load() != restarts+1 {
			t.Errorf("%d streams were opened after %d restarts", opened.Load(), restarts)
		}
		address.Store(&second.Address)
		if err := first.Stop(); err != nil {
			t.Fatal(err)
		}
	}
}
