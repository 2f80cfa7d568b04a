package client

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/stemma-nlp/stemma/internal/batch"
	"github.com/stemma-nlp/stemma/internal/wire"
	"github.com/stemma-nlp/stemma/morph"
	pb "github.com/stemma-nlp/stemma/proto/stemma/v1"
)

// limits shape the batches of one call. Its workers only wait for the server.
var limits = batch.Limits{Items: 256, Bytes: 32 << 10, Workers: 16}

// maxItemBytes leaves room in a request for its header.
const maxItemBytes = pb.MaxRequestBytes - 1<<10

// An Answer is an item with its result, as the Seq methods yield it.
//
// Those methods answer in the items' order and in flat memory. They send what
// the input has ready and never wait for more. An error of the whole call comes
// last, with a zero Answer. The input runs on a goroutine of its own; if the
// caller stops early, it finds out at its next yield.
type Answer[I, C any] struct {
	Item I
	morph.Result[C]
}

// An answered is a batch with its results.
type answered[I, C any] struct {
	items   []I
	results []morph.Result[C]
}

func callSeq[I, C, Req, Resp any](
	ctx context.Context, c *Client, method *wire.Method[I, C, Req, Resp], opts morph.Options, items iter.Seq[I],
) iter.Seq2[Answer[I, C], error] {
	send := func(ctx context.Context, items []I) (answered[I, C], error) {
		results, err := callBatch(ctx, c, method, opts, items)
		return answered[I, C]{items, results}, err
	}
	return func(yield func(Answer[I, C], error) bool) {
		for b, err := range batch.Ordered(ctx, limits, items, method.ItemBytes, send) {
			if err != nil {
				yield(Answer[I, C]{}, err)
				return
			}
			for i, item := range b.items {
				if !yield(Answer[I, C]{item, b.results[i]}, nil) {
					return
				}
			}
		}
	}
}

func callAll[I, C, Req, Resp any](
	ctx context.Context, c *Client, method *wire.Method[I, C, Req, Resp], opts morph.Options, items []I,
) ([]morph.Result[C], error) {
	var batches [][]I
	for b := range batch.Split(limits, items, method.ItemBytes) {
		batches = append(batches, b)
	}
	if len(batches) <= 1 {
		return callBatch(ctx, c, method, opts, items)
	}
	send := func(ctx context.Context, one [][]I) ([]morph.Result[C], error) {
		return callBatch(ctx, c, method, opts, one[0])
	}
	all := make([]morph.Result[C], 0, len(items))
	// Each is a full batch already, so none is joined to another.
	for results, err := range batch.Ordered(ctx, limits, slices.Values(batches), func([]I) int { return limits.Bytes }, send) {
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

// callBatch sends one batch within limits, and waits for its answer.
func callBatch[I, C, Req, Resp any](
	ctx context.Context, c *Client, method *wire.Method[I, C, Req, Resp], opts morph.Options, items []I,
) ([]morph.Result[C], error) {
	// An item that would end the stream is a batch by itself, and is refused here.
	if len(items) == 1 && method.ItemBytes(items[0]) > maxItemBytes {
		err := morph.Refuse(morph.ErrTooLarge, "the item takes %d bytes; the limit is %d", method.ItemBytes(items[0]), maxItemBytes)
		return []morph.Result[C]{{Err: err}}, nil
	}
	header := wire.Header{BatchID: c.lastBatchID.Add(1), Options: opts}
	id, results, err := method.ReceiveResponse(func(response any) error {
		return c.streams.exchange(ctx, method.Name, method.EncodeRequest(header, items), response)
	})
	if err != nil {
		return nil, c.callError(ctx, err)
	}
	if id != header.BatchID || len(results) != len(items) {
		return nil, c.callError(ctx, fmt.Errorf("batch %d of %d items was answered as batch %d with %d results", header.BatchID, len(items), id, len(results)))
	}
	return results, nil
}
