package server

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/stemma-nlp/stemma/internal/batch"
	"github.com/stemma-nlp/stemma/internal/wire"
	"github.com/stemma-nlp/stemma/morph"
)

var errDraining = status.Error(codes.Unavailable, "the server is stopping; send the unanswered batches again")

// streams is what every stream of a server shares.
type streams struct {
	pool *pool
	// draining is closed when the server begins to stop.
	draining <-chan struct{}
}

// A request is a decoded batch, or the error that ended the stream's input.
type request[I any] struct {
	wire.Header
	items []I
	err   error
}

// serve is the handler of every streaming RPC. Workers never touch the stream,
// and the stream reads only a bounded way ahead of what it has sent, so a
// client that stops reading holds up nothing but itself.
func serve[I, C, Req, Resp any](s *streams, stream grpc.BidiStreamingServer[Req, Resp], method *wire.Method[I, C, Req, Resp], call call[I, C]) error {
	limits := jobLimits
	// One more than the threads keeps a job queued for the worker that comes free.
	limits.Workers, limits.Drain = s.pool.threads+1, s.draining
	requests := func(yield func(request[I]) bool) {
		// RecvMsg returns at the latest when the handler does.
		for {
			var r request[I]
			r.Header, r.items, r.err = method.ReceiveRequest(stream.RecvMsg)
			if !yield(r) || r.err != nil {
				return
			}
		}
	}
	size := func(r request[I]) int {
		bytes := len(r.Language)
		for _, item := range r.items {
			bytes += method.ItemBytes(item)
		}
		return bytes
	}
	answer := func(ctx context.Context, requests []request[I]) ([]*reply[C], error) {
		replies := make([]*reply[C], len(requests))
		for i, r := range requests {
			replies[i] = submit(ctx, s.pool, method, call, r)
		}
		for _, r := range replies {
			r.wait()
		}
		return replies, nil
	}
	for replies, err := range batch.Ordered(stream.Context(), limits, requests, size, answer) {
		if err != nil {
			return wire.ToStatus(err)
		}
		for _, r := range replies {
			if errors.Is(r.err, io.EOF) {
				return nil
			}
			if r.err == nil {
				r.err = stream.Send(method.EncodeResponse(r.batchID, r.results))
			}
			if r.err != nil {
				return wire.ToStatus(r.err)
			}
		}
	}
	return errDraining
}

// A reply is the answer to a request, complete once wait has returned.
type reply[C any] struct {
	batchID uint64
	jobs    []*job
	results []morph.Result[C]
	err     error
}

// submit cuts a request into jobs and queues them.
func submit[I, C, Req, Resp any](ctx context.Context, p *pool, method *wire.Method[I, C, Req, Resp], call call[I, C], req request[I]) *reply[C] {
	r := &reply[C]{batchID: req.BatchID, results: make([]morph.Result[C], len(req.items)), err: req.err}
	unassigned := r.results
	for items, bytes := range batch.Split(jobLimits, req.items, method.ItemBytes) {
		j := &job{
			ctx: ctx, kind: jobKind{method.Name, req.Options}, items: len(items), bytes: bytes,
			work: &typedWork[I, C]{call, items, unassigned[:len(items)]}, done: make(chan struct{}),
		}
		if r.err = p.submit(j); r.err != nil {
			break
		}
		r.jobs, unassigned = append(r.jobs, j), unassigned[len(items):]
	}
	return r
}

func (r *reply[C]) wait() {
	for _, j := range r.jobs {
		if r.err == nil {
			r.err = j.wait()
		}
	}
}
